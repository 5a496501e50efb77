/* Finds the handlers that a tick triggers, in the order that docs/events.md gives. */
#include "core/script/run.h"

#include "core/script/cache.h"
#include "core/script/interpret.h"
#include "core/script/subject.h"
#include "core/script/thread.h"

/* Sets of `trigger_bit`. */
enum {
    CONTACT_TRIGGERS = 1 << TRIGGER_TOUCH | 1 << TRIGGER_LEAVE | 1 << TRIGGER_WALL,
    POLLED_TRIGGERS = 1 << TRIGGER_PRESS | 1 << TRIGGER_EVERY,
};

struct event {
    uint32_t triggers;
    struct occasion occasion;
    uint64_t tags_kept; /* of a tile that is left: those that the actor still touches elsewhere */
};

static uint32_t actor_triggers(const koma_world *world, uint32_t id)
{
    return world->map->program->traits_triggers.at[world_actor(world, id)->traits];
}

static bool concerns(const koma_world *world, const struct handler *handler, struct event *event)
{
    const struct state *state = &world->state;
    switch (handler->trigger) {
    case TRIGGER_TOUCH:
    case TRIGGER_LEAVE:
        return subject_is(world->map, event->occasion.other, handler->who) &&
               (handler->who.tag == NONE || !(event->tags_kept >> handler->who.tag & 1));
    case TRIGGER_EVERY:
        event->occasion.lasts = false;
        return state->progress.scripts.scene_ticks % handler->period_ticks == 0;
    case TRIGGER_PRESS:
        event->occasion.lasts = !input_pressed(&state->input, handler->button);
        return !world->requests.input_taken && input_held(&state->input, handler->button);
    default:
        return true;
    }
}

static bool offer(koma_world *world, struct span handlers, struct event *event)
{
    bool concerned = false;
    for (uint32_t i = handlers.first; i < handlers.first + handlers.count; i++) {
        const struct handler *handler = &world->map->program->handlers.at[i];
        if ((event->triggers & trigger_bit(handler->trigger)) && concerns(world, handler, event)) {
            thread_start(world, i, &event->occasion);
            concerned = true;
        }
    }
    return concerned;
}

/* Offers an event to the handlers of its `self`, or with nobody to the scene's. False if it
 * concerns none of them. */
static bool announce(koma_world *world, struct event event)
{
    const koma_map *map = world->map;
    const struct subject self = event.occasion.self;
    if (self.kind == SUBJECT_NOBODY)
        return offer(world, world->scene->handlers, &event);
    if (self.kind == SUBJECT_TILE)
        return offer(world, map->tiles[self.symbol].handlers, &event);
    if (!(map->program->traits_triggers.at[self.traits] & event.triggers))
        return false;
    const struct traits *traits = &map->traits.at[self.traits];
    const bool concerns_kind =
        traits->kind != NONE && offer(world, map->kinds.at[traits->kind].handlers, &event);
    return offer(world, traits->handlers, &event) || concerns_kind;
}

static void announce_start(koma_world *world)
{
    struct event event = {.triggers = trigger_bit(TRIGGER_START)};
    announce(world, event);
    for (uint32_t i = 0; i < world->cast.count; i++) {
        event.occasion.self = subject_of_actor(world, world->cast.at[i]);
        announce(world, event);
    }
}

static void announce_action(koma_world *world, uint32_t id)
{
    announce(world, (struct event){.triggers = trigger_bit(TRIGGER_ACTION),
                                   .occasion = {.self = subject_of_actor(world, id),
                                                .other = subject_of_actor(world, PLAYER_ID)}});
}

/* The tags of the tiles that an actor goes on touching, given the index of one of its contacts. */
static uint64_t tile_tags_touched(const koma_world *world, uint32_t index)
{
    const contact_array *contacts = &world->state.progress.contacts;
    const uint32_t self = contacts->at[index].self;
    while (index > 0 && contacts->at[index - 1].self == self)
        index--;
    uint64_t tags = 0;
    for (; index < contacts->count && contacts->at[index].self == self; index++) {
        const struct contact *contact = &contacts->at[index];
        if (contact->other >= CONTACT_TILE && contact->phase != KOMA_ENDED)
            tags |= world->map->tiles[world->tiles[contact->other - CONTACT_TILE]].tags;
    }
    return tags;
}

static void announce_contact(koma_world *world, struct contact contact, uint64_t tags_kept)
{
    const bool ended = contact.phase == KOMA_ENDED;
    const struct subject self = subject_of_actor(world, contact.self);
    struct event event = {
        .triggers = trigger_bit(ended ? TRIGGER_LEAVE : TRIGGER_TOUCH),
        .occasion = {.self = self, .lasts = contact.phase == KOMA_LASTS},
        .tags_kept = tags_kept,
    };
    if (contact.other == CONTACT_WALL) {
        event.triggers = ended ? 0 : trigger_bit(TRIGGER_WALL);
        announce(world, event);
        return;
    }
    const struct subject other = contact.other >= CONTACT_TILE
                                     ? subject_of_tile(world, contact.other - CONTACT_TILE)
                                     : subject_of_actor(world, contact.other);
    /* An actor whose removal ended the touch is not told of it. */
    event.occasion.other = other;
    if (subject_actor(world, self) != NONE)
        announce(world, event);
    event.occasion.self = other;
    event.occasion.other = self;
    event.tags_kept = 0;
    if (other.kind == SUBJECT_TILE || subject_actor(world, other) != NONE)
        announce(world, event);
}

static bool may_trigger(const koma_world *world, const struct contact *contact)
{
    uint32_t wanted = CONTACT_TRIGGERS;
    if (contact->phase == KOMA_LASTS) {
        /* The player cannot step away from a touch while a window holds it. */
        const bool held = contact->self == PLAYER_ID && world->state.progress.scripts.window_open;
        wanted &= held ? 0 : world->map->program->repeating_triggers;
    }
    return wanted && !contact->waiting &&
           (contact->other >= CONTACT_TILE || (actor_triggers(world, contact->self) & wanted) ||
            (contact->other < CONTACT_WALL && (actor_triggers(world, contact->other) & wanted)));
}

static void announce_contacts(koma_world *world)
{
    const contact_array *contacts = &world->state.progress.contacts;
    uint32_t leaver = NONE;
    uint64_t tags_kept = 0;
    for (uint32_t i = 0; i < contacts->count; i++) {
        if (!may_trigger(world, &contacts->at[i]))
            continue;
        const struct contact contact = contacts->at[i];
        if (contact.other < CONTACT_TILE || contact.phase != KOMA_ENDED) {
            announce_contact(world, contact, 0);
            continue;
        }
        /* To an actor, the tiles with one tag are one thing, and are left once. */
        if (leaver != contact.self)
            tags_kept = tile_tags_touched(world, i);
        leaver = contact.self;
        const uint64_t left = world->map->tiles[world->tiles[contact.other - CONTACT_TILE]].tags;
        announce_contact(world, contact, tags_kept);
        tags_kept |= left;
    }
}

static void list_polled(koma_world *world, struct script_cache *cache)
{
    cache->has_polled = true;
    cache->cast_version = world->cast_version;
    cache->polled.count = 0;
    for (uint32_t i = 0; i < world->cast.count; i++) {
        const uint32_t id = world->cast.at[i];
        const struct polled_actor actor = {id, world_actor(world, id)->traits};
        if (actor_triggers(world, id) & POLLED_TRIGGERS)
            cache->has_polled &= world_allocated(world, ARRAY_PUSH(&cache->polled, actor));
    }
}

static void announce_polled(koma_world *world, struct script_cache *cache)
{
    if (!cache->has_polled || cache->cast_version != world->cast_version)
        list_polled(world, cache);
    struct event event = {.triggers = POLLED_TRIGGERS};
    announce(world, event);

    /* What is not due for one actor is not due for the like ones that follow it. */
    uint32_t idle_traits = NONE;
    for (uint32_t i = 0; i < cache->polled.count; i++) {
        const struct polled_actor actor = cache->polled.at[i];
        if (actor.traits == idle_traits)
            continue;
        event.occasion.self = subject_of_actor(world, actor.id);
        if (!announce(world, event))
            idle_traits = actor.traits;
    }
}

static void announce_births(koma_world *world)
{
    for (uint32_t i = 0; i < world->changed.count; i++) {
        const uint32_t id = world->changed.at[i];
        if ((world_actor(world, id)->flags & (ACTOR_UNBORN | ACTOR_DOOMED)) == ACTOR_UNBORN)
            announce(world, (struct event){.triggers = trigger_bit(TRIGGER_START),
                                           .occasion = {.self = subject_of_actor(world, id),
                                                        .deferred = true}});
    }
}

void scripts_run(koma_world *world)
{
    struct progress *progress = &world->state.progress;
    const uint32_t triggers = world->map->program->triggers;
    const bool scene_starts = progress->scene_starts;
    progress->scene_starts = false;
    progress->scripts.scene_ticks = scene_starts ? 1 : progress->scripts.scene_ticks + 1;
    struct script_cache *cache = triggers ? script_cache_of(world) : NULL;
    if (!cache)
        return;
    cache->census.taken = false;
    cache->indexed_threads = cache->statements_run = cache->nodes_run = cache->tiles_changed = 0;

    threads_resume(world);
    if (scene_starts && (triggers & trigger_bit(TRIGGER_START)))
        announce_start(world);
    if (world->requests.acted_on != NONE)
        announce_action(world, world->requests.acted_on);
    if (triggers & CONTACT_TRIGGERS)
        announce_contacts(world);
    if (triggers & POLLED_TRIGGERS)
        announce_polled(world, cache);
    announce_births(world);
    threads_settle(world);
}

bool scripts_can_act_on(const koma_world *world, uint32_t id)
{
    return actor_triggers(world, id) & trigger_bit(TRIGGER_ACTION);
}
