#include "core/script/event.h"

#include "core/script/subject.h"
#include "core/state/seats.h"

enum {
    PERSONAL_TRIGGERS =
        1 << TRIGGER_PRESS | 1 << TRIGGER_RELEASE | 1 << TRIGGER_JOIN | 1 << TRIGGER_QUIT
};

/* The handlers that the player has everywhere have heard of a release during a visit. */
static uint32_t releases_for(const koma_map *map, const struct handler *handler,
                             const struct player *player)
{
    const struct span everywhere = map->kinds.at[PLAYER_KIND].handlers;
    const bool was_paused = !span_has(everywhere, (uint32_t)(handler - map->program->handlers.at));
    return input_owed_releases(&player->input) | (was_paused ? player->control.late_releases : 0);
}

/* `player` is NULL for a trigger that is not personal. */
static bool concerns(const struct scripts *scripts, const struct handler *handler,
                     const struct player *player, struct event *event)
{
    switch (handler->trigger) {
    case TRIGGER_TOUCH:
    case TRIGGER_LEAVE:
        return subject_is(scripts->sim->map, event->occasion.other, handler->who) &&
               !has_tag(event->tags_muted, handler->who.tag);
    case TRIGGER_EVERY:
        event->occasion.lasts = false;
        return scripts->sim->state.restartable.scripts.scene_ticks % handler->period_ticks == 0;
    case TRIGGER_PRESS:
        event->occasion.lasts = !input_pressed(&player->input, handler->button);
        return !player->input_taken && input_held(&player->input, handler->button);
    case TRIGGER_RELEASE:
        return releases_for(scripts->sim->map, handler, player) & button_bit(handler->button);
    case TRIGGER_JOIN:
        return player->joining;
    case TRIGGER_QUIT:
        return !player_stays(player);
    case TRIGGER_START:
    case TRIGGER_ACTION:
    case TRIGGER_WALL:
    case TRIGGER_STEP:
        break;
    }
    return true;
}

static bool offer_one(struct scripts *scripts, uint32_t handler, const struct player *player,
                      struct event *event)
{
    const struct handler *rules = &scripts->sim->map->program->handlers.at[handler];
    if (!concerns(scripts, rules, player, event))
        return false;
    struct occasion occasion = event->occasion;
    occasion.player = player;
    occasion.lasts |= has_tag(event->tags_lasting, rules->who.tag);
    thread_start(scripts, handler, &occasion);
    return true;
}

/* A player's own handlers hear of that player alone, and all others of each player in turn. */
static bool offer_personal(struct scripts *scripts, uint32_t handler, struct event *event)
{
    const struct subject self = event->occasion.self;
    bool concerned = false;
    if (self.kind == SUBJECT_ACTOR && actor_is_player(scripts->sim, self.index))
        return offer_one(scripts, handler, sim_player(scripts->sim, self.index), event);
    FOR_EACH_PLAYER (scripts->sim, player)
        concerned |= offer_one(scripts, handler, player, event);
    return concerned;
}

static bool offer(struct scripts *scripts, struct span handlers, struct event *event)
{
    bool concerned = false;
    for (uint32_t i = handlers.first; i < handlers.first + handlers.count; i++) {
        const uint32_t trigger = trigger_bit(scripts->sim->map->program->handlers.at[i].trigger);
        if (event->triggers & trigger)
            concerned |= trigger & PERSONAL_TRIGGERS ? offer_personal(scripts, i, event)
                                                     : offer_one(scripts, i, NULL, event);
    }
    return concerned;
}

bool event_announce(struct scripts *scripts, struct event event)
{
    const koma_map *map = scripts->sim->map;
    const struct subject self = event.occasion.self;
    if (self.kind == SUBJECT_NOBODY)
        return offer(scripts, scripts->sim->scene->handlers, &event);
    if (self.kind == SUBJECT_TILE)
        return offer(scripts, map->tiles[self.symbol].handlers, &event);
    if (!(map->program->traits_triggers.at[self.traits] & event.triggers))
        return false;
    const struct traits *traits = &map->traits.at[self.traits];
    const bool concerns_kind =
        traits->kind != NONE && offer(scripts, map->kinds.at[traits->kind].handlers, &event);
    return offer(scripts, traits->handlers, &event) || concerns_kind;
}
