#include "core/solve/play_style.h"

#include "core/map/tiles.h"

static const struct span NO_HANDLERS = {0, 0};

/* Those of its kind, and its own. */
static void handlers_of(const koma_map *map, struct subject subject, struct span spans[static 2])
{
    if (subject.kind == SUBJECT_TILE) {
        spans[0] = NO_HANDLERS;
        spans[1] = map->tiles[subject.symbol].handlers;
        return;
    }
    const struct traits *traits = &map->traits.at[subject.traits];
    spans[0] = traits->kind == NONE ? NO_HANDLERS : map->kinds.at[traits->kind].handlers;
    spans[1] = traits->handlers;
}

static bool listens_for(const koma_map *map, struct subject self, struct subject other)
{
    struct span spans[2];
    handlers_of(map, self, spans);
    for (size_t s = 0; s < LENGTH(spans); s++) {
        for (uint32_t i = 0; i < spans[s].count; i++) {
            const struct handler *handler = &map->program->handlers.at[spans[s].first + i];
            if ((handler->trigger == TRIGGER_TOUCH || handler->trigger == TRIGGER_LEAVE) &&
                subject_is(map, other, handler->who))
                return true;
        }
    }
    return false;
}

bool subjects_react(const koma_map *map, struct subject a, struct subject b)
{
    return listens_for(map, a, b) || listens_for(map, b, a);
}

bool actor_moves_by_itself(const struct sim *sim, uint32_t id)
{
    const struct actor *actor = sim_actor(sim, id);
    return !actor_is_player(sim, id) && model_has(actor->model, MODEL_MOVES) &&
           (!model_has(actor->model, MODEL_ON_GRID | MODEL_BUMPS) ||
            sim_traits(sim, id)->target != NONE);
}

bool player_is_centred(const struct sim *sim)
{
    return is_tile_centre(sim_actor(sim, FIRST_PLAYER)->at);
}

bool scripts_are_busy(const struct sim *sim)
{
    const struct script_state *scripts = &sim->state.restartable.scripts;
    for (uint32_t i = 0; i < scripts->threads.count; i++)
        if (scripts->threads.at[i].state != THREAD_ENDED &&
            scripts->threads.at[i].visits == sim->state.restartable.visits.count)
            return true;
    return false;
}

static void note_handlers(const koma_map *map, struct span handlers, struct play_style *style)
{
    for (uint32_t i = 0; i < handlers.count; i++) {
        const struct handler *handler = &map->program->handlers.at[handlers.first + i];
        if (handler->trigger == TRIGGER_PRESS || handler->trigger == TRIGGER_RELEASE)
            style->buttons |= KOMA_BUTTON_BIT(handler->button);
        if (handler->trigger == TRIGGER_STEP)
            style->buttons |= DIRECTION_BUTTONS;
        if (handler->trigger != TRIGGER_EVERY)
            continue;
        const uint32_t step = style->timer_round_ticks ? style->timer_round_ticks : 1;
        uint32_t round = step;
        while (round % handler->period_ticks != 0 && round <= TIMER_ROUND_MAX_TICKS)
            round += step;
        style->timer_round_ticks =
            round > TIMER_ROUND_MAX_TICKS ? TIMER_ROUND_MAX_TICKS + 1 : round;
    }
}

struct play_style play_style_of(const struct sim *sim)
{
    const koma_model model = sim_actor(sim, FIRST_PLAYER)->model;
    struct play_style style = {.on_grid = model_has(model, MODEL_ON_GRID),
                               .clicks = model_has(model, MODEL_OBEYS_CLICKS)};
    style.turn_based = style.on_grid || !model_has(model, MODEL_MOVES);
    note_handlers(sim->map, sim->scene->handlers, &style);
    uint32_t last_traits = NONE;
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        if (actor_is_present(sim, id) && actor_moves_by_itself(sim, id))
            style.turn_based = false;
        if (sim_actor(sim, id)->traits == last_traits)
            continue;
        last_traits = sim_actor(sim, id)->traits;
        struct span spans[2];
        handlers_of(sim->map, subject_of_actor(sim, id), spans);
        note_handlers(sim->map, spans[0], &style);
        note_handlers(sim->map, spans[1], &style);
    }
    return style;
}
