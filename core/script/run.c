/* Finds the handlers that a tick triggers, in the order that docs/events.md gives. */
#include "core/script/run.h"

#include "core/script/interpret.h"
#include "core/script/scripts.h"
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

static bool concerns(const struct scripts *scripts, const struct handler *handler,
                     struct event *event)
{
    const struct player *player = scripts_player(scripts->sim);
    switch (handler->trigger) {
    case TRIGGER_TOUCH:
    case TRIGGER_LEAVE:
        return subject_is(scripts->sim->map, event->occasion.other, handler->who) &&
               (handler->who.tag == NONE || !(event->tags_kept >> handler->who.tag & 1));
    case TRIGGER_EVERY:
        event->occasion.lasts = false;
        return scripts->sim->state.restartable.scripts.scene_ticks % handler->period_ticks == 0;
    case TRIGGER_PRESS:
        event->occasion.lasts = !input_pressed(&player->input, handler->button);
        return !player->input_taken && input_held(&player->input, handler->button);
    case TRIGGER_START:
    case TRIGGER_ACTION:
    case TRIGGER_WALL:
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
            thread_start(scripts, i, &event->occasion);
            concerned = true;
        }
    }
    return concerned;
}

/* Offers an event to the handlers of its `self`, or with nobody to the scene's. False if it
 * concerns none of them. */
static bool announce(struct scripts *scripts, struct event event)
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

static void announce_start(struct scripts *scripts)
{
    struct event event = {.triggers = trigger_bit(TRIGGER_START)};
    announce(scripts, event);
    for (uint32_t i = 0; i < scripts->sim->scene_actors.count; i++) {
        event.occasion.self = subject_of_actor(scripts->sim, scripts->sim->scene_actors.at[i]);
        announce(scripts, event);
    }
}

static void announce_action(struct scripts *scripts, const struct player *player)
{
    if (player->acted_on == NONE)
        return;
    announce(scripts,
             (struct event){.triggers = trigger_bit(TRIGGER_ACTION),
                            .occasion = {.self = subject_of_actor(scripts->sim, player->acted_on),
                                         .other = subject_of_actor(scripts->sim, player->id)}});
}

/* The tags of the tiles that an actor goes on touching, given the index of one of its contacts. */
static uint64_t tile_tags_touched(const struct scripts *scripts, uint32_t index)
{
    const contact_array *contacts = &scripts->sim->state.restartable.contacts;
    const uint32_t self = contacts->at[index].self;
    while (index > 0 && contacts->at[index - 1].self == self)
        index--;
    uint64_t tags = 0;
    for (; index < contacts->count && contacts->at[index].self == self; index++) {
        const struct contact *contact = &contacts->at[index];
        if (contact->other >= CONTACT_TILE && contact->phase != KOMA_ENDED)
            tags |=
                scripts->sim->map->tiles[scripts->sim->tiles[contact->other - CONTACT_TILE]].tags;
    }
    return tags;
}

static void announce_contact(struct scripts *scripts, struct contact contact, uint64_t tags_kept)
{
    const bool ended = contact.phase == KOMA_ENDED;
    const struct subject self = subject_of_actor(scripts->sim, contact.self);
    struct event event = {
        .triggers = trigger_bit(ended ? TRIGGER_LEAVE : TRIGGER_TOUCH),
        .occasion = {.self = self, .lasts = contact.phase == KOMA_LASTS},
        .tags_kept = tags_kept,
    };
    if (contact.other == CONTACT_WALL) {
        event.triggers = ended ? 0 : trigger_bit(TRIGGER_WALL);
        announce(scripts, event);
        return;
    }
    const struct subject other = contact.other >= CONTACT_TILE
                                     ? subject_of_tile(scripts->sim, contact.other - CONTACT_TILE)
                                     : subject_of_actor(scripts->sim, contact.other);
    /* An actor whose removal ended the touch is not told of it. */
    event.occasion.other = other;
    if (subject_actor(scripts->sim, self) != NONE)
        announce(scripts, event);
    event.occasion.self = other;
    event.occasion.other = self;
    event.tags_kept = 0;
    if (other.kind == SUBJECT_TILE || subject_actor(scripts->sim, other) != NONE)
        announce(scripts, event);
}

static bool may_trigger(const struct scripts *scripts, const struct contact *contact)
{
    uint32_t wanted = CONTACT_TRIGGERS;
    if (contact->phase == KOMA_LASTS) {
        /* The player cannot step away from a touch while a window holds it. */
        const bool held = actor_is_talking(scripts->sim, contact->self);
        wanted &= held ? 0 : scripts->sim->map->program->repeating_triggers;
    }
    return wanted && !contact->waiting &&
           (contact->other >= CONTACT_TILE ||
            (actor_triggers(scripts->sim, contact->self) & wanted) ||
            (contact->other < CONTACT_WALL &&
             (actor_triggers(scripts->sim, contact->other) & wanted)));
}

static void announce_contacts(struct scripts *scripts)
{
    const contact_array *contacts = &scripts->sim->state.restartable.contacts;
    uint32_t leaver = NONE;
    uint64_t tags_kept = 0;
    for (uint32_t i = 0; i < contacts->count; i++) {
        if (!may_trigger(scripts, &contacts->at[i]))
            continue;
        const struct contact contact = contacts->at[i];
        if (contact.other < CONTACT_TILE || contact.phase != KOMA_ENDED) {
            announce_contact(scripts, contact, 0);
            continue;
        }
        /* To an actor, the tiles with one tag are one thing, and are left once. */
        if (leaver != contact.self)
            tags_kept = tile_tags_touched(scripts, i);
        leaver = contact.self;
        const uint64_t left =
            scripts->sim->map->tiles[scripts->sim->tiles[contact.other - CONTACT_TILE]].tags;
        announce_contact(scripts, contact, tags_kept);
        tags_kept |= left;
    }
}

static void list_polled(struct scripts *scripts)
{
    scripts->has_polled = true;
    scripts->scene_actors_version = scripts->sim->scene_actors_version;
    scripts->polled.count = 0;
    for (uint32_t i = 0; i < scripts->sim->scene_actors.count; i++) {
        const uint32_t id = scripts->sim->scene_actors.at[i];
        const struct polled_actor actor = {id, sim_actor(scripts->sim, id)->traits};
        if (actor_triggers(scripts->sim, id) & POLLED_TRIGGERS)
            scripts->has_polled &= sim_allocated(scripts->sim, ARRAY_PUSH(&scripts->polled, actor));
    }
}

static void announce_polled(struct scripts *scripts)
{
    if (!scripts->has_polled || scripts->scene_actors_version != scripts->sim->scene_actors_version)
        list_polled(scripts);
    struct event event = {.triggers = POLLED_TRIGGERS};
    announce(scripts, event);

    /* What is not due for one actor is not due for the like ones that follow it. */
    uint32_t idle_traits = NONE;
    for (uint32_t i = 0; i < scripts->polled.count; i++) {
        const struct polled_actor actor = scripts->polled.at[i];
        if (actor.traits == idle_traits)
            continue;
        event.occasion.self = subject_of_actor(scripts->sim, actor.id);
        if (!announce(scripts, event))
            idle_traits = actor.traits;
    }
}

static void announce_births(struct scripts *scripts)
{
    for (uint32_t i = 0; i < scripts->sim->changed.count; i++) {
        const uint32_t id = scripts->sim->changed.at[i];
        if ((sim_actor(scripts->sim, id)->flags & (ACTOR_UNBORN | ACTOR_DOOMED)) == ACTOR_UNBORN)
            announce(scripts,
                     (struct event){.triggers = trigger_bit(TRIGGER_START),
                                    .occasion = {.self = subject_of_actor(scripts->sim, id),
                                                 .deferred = true}});
    }
}

void scripts_run(struct scripts *scripts)
{
    struct restartable_state *now = &scripts->sim->state.restartable;
    const uint32_t triggers = scripts->sim->map->program->triggers;
    const bool scene_starts = now->scene_starts;
    now->scene_starts = false;
    now->scripts.scene_ticks = scene_starts ? 1 : now->scripts.scene_ticks + 1;
    if (!triggers)
        return;
    scripts->census.taken = false;
    scripts->indexed_threads = scripts->statements_run = scripts->nodes_run =
        scripts->tiles_changed = 0;

    threads_resume(scripts);
    if (scene_starts && (triggers & trigger_bit(TRIGGER_START)))
        announce_start(scripts);
    for (uint32_t id = 0; id < scripts->sim->state.players.count; id++)
        announce_action(scripts, sim_player(scripts->sim, id));
    if (triggers & CONTACT_TRIGGERS)
        announce_contacts(scripts);
    if (triggers & POLLED_TRIGGERS)
        announce_polled(scripts);
    announce_births(scripts);
    threads_settle(scripts);
}
