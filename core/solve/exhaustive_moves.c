#include "core/solve/exhaustive_moves.h"

#include "core/map/tiles.h"
#include "core/script/touch.h"
#include "core/solve/candidates.h"
#include "core/solve/play_style.h"

enum {
    /* A walker clicks on an actor only from about this near. It gets that near tile by tile. */
    VISIT_RANGE = 2 * KOMA_TILE
};

const char *gap_text(enum proof_gap gap)
{
    switch (gap) {
    case GAP_WANDERERS:
        return "actors wander, and their places are too many to try";
    case GAP_OTHER_MOVES:
        return "the game can be played by moves other than those that a proof tries";
    case GAP_ANSWERS:
        return "a typed answer matters, and there are too many to try";
    case GAP_RESTLESS:
        return "the game goes on by itself while the player may act, so timing may matter";
    case GAP_RESTART:
        return "a script uses `restart`, whose effect depends on how the scene was entered";
    case GAP_MOMENTUM:
        return "the player does not stop between moves";
    case GAP_CLOCK:
        return "a script or the goal reads `tick`, `held` or `talking`, so timing may matter";
    case GAP_HOLDING:
        return "a handler listens for a release or repeats a touch, so holding a button may matter";
    case GAP_PLAYERS:
        return "the game is for several players, and only one was tried";
    case GAP_RULES:
        return "the game has rules in C, which may depend on anything";
    case GAP_MEMORY:
        return "the states are too many for the memory allowed";
    case GAP_NONE:
        break;
    }
    return NULL;
}

enum proof_gap exhaustive_moves_gap(const struct bot *bot)
{
    const struct sim *sim = bot_sim(bot);
    const koma_model model = sim_actor(sim, FIRST_PLAYER)->model;
    if (sim->map->rules)
        return GAP_RULES;
    if (sim->map->seat_count > 1)
        return GAP_PLAYERS;
    if ((sim->map->program->triggers & trigger_bit(TRIGGER_RELEASE)) ||
        (sim->map->program->repeating_triggers & CONTACT_TRIGGERS))
        return GAP_HOLDING;
    if (bot->goal.reads_the_clock)
        return GAP_CLOCK;
    if (model_has(model, MODEL_MOVES) && !model_has(model, MODEL_ON_GRID | MODEL_BUMPS))
        return GAP_MOMENTUM;
    enum proof_gap gap = GAP_NONE;
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        if (!actor_is_present(sim, id) || !actor_wanders(sim, id))
            continue;
        if ((actor_triggers(sim, id) & CONTACT_TRIGGERS) ||
            subjects_react(sim->map, subject_of_actor(sim, FIRST_PLAYER),
                           subject_of_actor(sim, id)))
            return GAP_RESTLESS;
        gap = GAP_WANDERERS;
    }
    return bot_is_asked(bot) ? GAP_ANSWERS : gap;
}

bool exhaustive_moves_heed_facing(const struct bot *bot)
{
    const struct play_style style = play_style_of(bot_sim(bot));
    /* A click on an actor does all that `action` can, unless a script listens for the button. */
    return bot->goal.reads_facing || !style.clicks ||
           (style.buttons & KOMA_BUTTON_BIT(KOMA_ACTION));
}

struct move_list {
    const struct sim *sim;
    move_array *moves;
    bool failed;
};

static void add(struct move_list *list, struct move move)
{
    move.scene = (uint16_t)list->sim->state.restartable.scene;
    move.rests = true;
    list->failed |= !ARRAY_PUSH(list->moves, move);
}

/* True if there was any. */
static bool add_visits(struct move_list *list, bool on_grid)
{
    const struct sim *sim = list->sim;
    const uint32_t before = list->moves->count;
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        if (!is_worth_a_visit(sim, id) || (on_grid && !actor_takes_action(sim, id)))
            continue;
        const struct traits *traits = sim_traits(sim, id);
        const koma_vec way = vec_sub(sim_actor(sim, id)->at, sim_actor(sim, FIRST_PLAYER)->at);
        const int64_t range = (int64_t)VISIT_RANGE + traits->reach + vec_extent(traits->shape.half);
        if (vec_extent(way) <= range || actor_wanders(sim, id))
            add(list, (struct move){.kind = MOVE_VISIT, .target = id, .ticks = PATIENCE_TICKS});
    }
    return list->moves->count > before;
}

/* A click beside an actor acts on it, so the clicks that go past it reach two tiles. */
static void add_clicks(struct move_list *list, bool near_an_actor)
{
    const struct sim *sim = list->sim;
    const koma_vec at = sim_actor(sim, FIRST_PLAYER)->at;
    const bool centred = player_is_centred(sim);
    const int32_t farthest = near_an_actor && centred ? 2 : 1;
    for (int32_t y = -farthest; y <= farthest; y++) {
        for (int32_t x = -farthest; x <= farthest; x++) {
            const koma_vec tile = vec_add(tile_of(at), (koma_vec){x, y});
            if ((x != 0 && y != 0 && centred) || !scene_has_tile(sim->scene, tile))
                continue;
            const uint32_t index = scene_tile_index(sim->scene, tile);
            const uint8_t flags = sim->map->tile_flags[sim->tiles[index]];
            const bool may_bump = (flags & TILE_TOUCHABLE) ||
                                  (actor_triggers(sim, FIRST_PLAYER) & trigger_bit(TRIGGER_WALL));
            if (!(flags & TILE_SOLID) || may_bump)
                add(list,
                    (struct move){.kind = MOVE_CLICK, .target = index, .ticks = PATIENCE_TICKS});
        }
    }
}

static void add_diagonals(struct move_list *list)
{
    for (koma_button across = KOMA_LEFT; across <= KOMA_RIGHT; across++)
        for (koma_button down = KOMA_UP; down <= KOMA_DOWN; down++)
            add(list, (struct move){.kind = MOVE_TAP,
                                    .buttons = KOMA_BUTTON_BIT(across) | KOMA_BUTTON_BIT(down)});
}

bool exhaustive_moves_list(const struct bot *bot, move_array *moves, uint32_t *tried)
{
    struct move_list list = {.sim = bot_sim(bot), .moves = moves};
    for (uint32_t choice = 1; choice <= bot_choices(bot); choice++)
        add(&list, (struct move){.kind = MOVE_CHOOSE, .target = choice});
    if (bot_choices(bot))
        return !list.failed;

    const struct play_style style = play_style_of(list.sim);
    const uint32_t buttons =
        style.buttons | (exhaustive_moves_heed_facing(bot) ? KOMA_BUTTON_BIT(KOMA_ACTION) : 0) |
        (style.on_grid ? DIRECTION_BUTTONS : 0);
    for (uint32_t button = 0; buttons >> button; button++)
        if (buttons >> button & 1)
            add(&list, (struct move){.kind = MOVE_TAP, .buttons = 1U << button});
    const bool near_an_actor = add_visits(&list, style.on_grid);
    if (style.on_grid) {
        add_diagonals(&list);
        *tried |= TRIED_STEPS;
    } else if (style.clicks) {
        add_clicks(&list, near_an_actor);
        *tried |= TRIED_CLICKS;
    }
    return !list.failed;
}
