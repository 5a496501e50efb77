#include "core/script/event.h"

#include "core/script/subject.h"

static bool concerns(const struct scripts *scripts, const struct handler *handler,
                     struct event *event)
{
    const struct player *player = scripts_player(scripts->sim);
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
        return input_owed_releases(&player->input) & button_bit(handler->button);
    case TRIGGER_START:
    case TRIGGER_ACTION:
    case TRIGGER_WALL:
    case TRIGGER_STEP:
        break;
    }
    return true;
}

static bool offer(struct scripts *scripts, struct span handlers, struct event *event)
{
    bool concerned = false;
    for (uint32_t i = handlers.first; i < handlers.first + handlers.count; i++) {
        const struct handler *handler = &scripts->sim->map->program->handlers.at[i];
        if ((event->triggers & trigger_bit(handler->trigger)) &&
            concerns(scripts, handler, event)) {
            struct occasion occasion = event->occasion;
            occasion.lasts |= event->tags_lasting && has_tag(event->tags_lasting, handler->who.tag);
            thread_start(scripts, i, &occasion);
            concerned = true;
        }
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
