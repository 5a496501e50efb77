/* Finds the handlers that a tick triggers, in the order that docs/events.md gives. */
#include "core/script/run.h"

#include "core/script/event.h"
#include "core/script/scripts.h"
#include "core/script/subject.h"
#include "core/script/thread.h"
#include "core/script/touch.h"
#include "core/state/attention.h"
#include "core/state/rules_changes.h"
#include "core/state/scene.h"
#include "core/state/seats.h"

enum {
    POLLED_TRIGGERS = 1 << TRIGGER_PRESS | 1 << TRIGGER_EVERY
};

/* Whether an actor has been removed in this tick, and so starts no more handlers. */
static bool is_out(const struct sim *sim, uint32_t id)
{
    return (sim_actor(sim, id)->flags & ACTOR_DOOMED) && rules_have(sim, CHANGE_REMOVED_ARE_IDLE);
}

static void announce_to_all(struct scripts *scripts, enum trigger trigger)
{
    struct event event = {.triggers = trigger_bit(trigger)};
    event_announce(scripts, event);
    for (uint32_t i = 0; i < scripts->sim->scene_actors.count; i++) {
        event.occasion.self = subject_of_actor(scripts->sim, scripts->sim->scene_actors.at[i]);
        if (!is_out(scripts->sim, event.occasion.self.index))
            event_announce(scripts, event);
    }
}

static void announce_action(struct scripts *scripts, const struct player *player)
{
    if (player->acted_on == NONE || is_out(scripts->sim, player->acted_on))
        return;
    attention_begin(scripts->sim, player->id, player->acted_on);
    event_announce(
        scripts,
        (struct event){.triggers = trigger_bit(TRIGGER_ACTION),
                       .occasion = {.self = subject_of_actor(scripts->sim, player->acted_on),
                                    .other = subject_of_actor(scripts->sim, player->id)}});
}

/* A step stays marked as under way until the tick after it has reached its tile's centre. */
static void announce_steps(struct scripts *scripts)
{
    const struct sim *sim = scripts->sim;
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        const struct actor *actor = sim_actor(sim, id);
        if ((actor->flags & ACTOR_STEPPING) && is_tile_centre(actor->at) &&
            actor_is_present(sim, id) && !is_out(sim, id))
            event_announce(scripts, (struct event){.triggers = trigger_bit(TRIGGER_STEP),
                                                   .occasion.self = subject_of_actor(sim, id)});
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
    event_announce(scripts, event);

    /* What is not due for one actor is not due for the like ones that follow it. */
    uint32_t idle_traits = NONE;
    for (uint32_t i = 0; i < scripts->polled.count; i++) {
        const struct polled_actor actor = scripts->polled.at[i];
        if (actor.traits == idle_traits || is_out(scripts->sim, actor.id))
            continue;
        event.occasion.self = subject_of_actor(scripts->sim, actor.id);
        if (!event_announce(scripts, event) && !actor_is_player(scripts->sim, actor.id))
            idle_traits = actor.traits;
    }
}

/* A release follows each press that scripts could see, even while a window is open, so that a pair
 * of handlers stays in step. It comes before a new press in the same tick. */
static void announce_releases(struct scripts *scripts)
{
    uint32_t owed = 0;
    FOR_EACH_PLAYER (scripts->sim, player)
        owed |= input_owed_releases(&player->input) | player->control.late_releases;
    if (owed)
        announce_to_all(scripts, TRIGGER_RELEASE);
    FOR_EACH_PLAYER (scripts->sim, player) {
        player->control.late_releases = 0;
        player->input.heard &= ~input_owed_releases(&player->input);
        if (!player->input_taken)
            player->input.heard |= player->input.pressed;
    }
}

/* A player who comes to a scene that is under way has its own `on start` then. */
static void announce_late_starts(struct scripts *scripts)
{
    FOR_EACH_PLAYER (scripts->sim, player)
        if (player->is_new)
            event_announce(scripts, (struct event){.triggers = trigger_bit(TRIGGER_START),
                                                   .occasion.self =
                                                       subject_of_actor(scripts->sim, player->id)});
}

static void announce_joins(struct scripts *scripts)
{
    bool any = false;
    FOR_EACH_PLAYER (scripts->sim, player)
        any |= player->joining;
    if (any)
        announce_to_all(scripts, TRIGGER_JOIN);
    FOR_EACH_PLAYER (scripts->sim, player)
        player->joining = false;
}

static void announce_quits(struct scripts *scripts)
{
    uint64_t quitters = 0;
    FOR_EACH_PLAYER (scripts->sim, player)
        quitters |= player_stays(player) ? 0 : player_bit(player->id);
    if (!quitters)
        return;
    touches_announce_quitting(scripts, quitters);
    announce_to_all(scripts, TRIGGER_QUIT);
}

/* In a scene that is being left, their `on start` waits until it is next entered. */
static void announce_births(struct scripts *scripts)
{
    if (scene_is_being_left(scripts->sim) && rules_have(scripts->sim, CHANGE_BIRTHS_STAY_BEHIND))
        return;
    for (uint32_t i = 0; i < scripts->sim->changed.count; i++) {
        const uint32_t id = scripts->sim->changed.at[i];
        if ((sim_actor(scripts->sim, id)->flags & (ACTOR_UNBORN | ACTOR_DOOMED)) == ACTOR_UNBORN)
            event_announce(scripts,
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
    if (!triggers) {
        announce_joins(scripts);
        machine_tidy(&scripts->machine);
        return;
    }
    scripts_begin(scripts);

    threads_resume(scripts);
    if (scene_starts)
        announce_to_all(scripts, TRIGGER_START);
    else
        announce_late_starts(scripts);
    announce_joins(scripts);
    FOR_EACH_PLAYER (scripts->sim, player)
        announce_action(scripts, player);
    if (triggers & CONTACT_TRIGGERS)
        touches_announce(scripts);
    if (triggers & trigger_bit(TRIGGER_STEP))
        announce_steps(scripts);
    if (triggers & trigger_bit(TRIGGER_RELEASE))
        announce_releases(scripts);
    if (triggers & POLLED_TRIGGERS)
        announce_polled(scripts);
    announce_quits(scripts);
    if (triggers & trigger_bit(TRIGGER_LEAVE))
        touches_announce_departure(scripts);
    announce_births(scripts);
    threads_settle(scripts);
}

void scripts_run_withdrawal(struct scripts *scripts, uint64_t players)
{
    /* Those who leave the scene have had their `on leave`. */
    if (!(scripts->sim->map->program->triggers & trigger_bit(TRIGGER_LEAVE)) ||
        scene_is_being_left(scripts->sim))
        return;
    scripts_begin(scripts);
    touches_announce_quitting(scripts, players);
    announce_births(scripts);
    threads_settle(scripts);
}

void scripts_run_leaves(struct scripts *scripts)
{
    scripts_begin(scripts);
    touches_announce_leaves(scripts);
    announce_births(scripts);
    threads_settle(scripts);
}

void scripts_run_departure(struct scripts *scripts)
{
    scripts_begin(scripts);
    scripts->sim->requests.leave = false;
    touches_announce_departure(scripts);
    threads_settle(scripts);
}
