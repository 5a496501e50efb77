#include "core/explore/trial.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/base/number.h"
#include "core/state/actor.h"

/* Passes `allocated` through, and makes a fault of it if it is false. */
static bool allocated(koma_trial *trial, bool allocated)
{
    return allocated || error_no_memory(&trial->fault.error);
}

void trial_start(koma_trial *trial, const koma_map *map, const struct input_log *log)
{
    koma_world_destroy(trial->world);
    trial->log = log;
    trial->next = trial->taken.count = 0;
    trial->before.count = 0;
    trial->fault = (struct fault){0};
    trial->world = input_log_world(log, map, &trial->fault.error);
    allocated(trial, !log->failed);
}

void trial_skip(koma_trial *trial, const koma_snapshot *snapshot)
{
    if (fault_found(&trial->fault) ||
        !allocated(trial, koma_snapshot_restore(snapshot, trial->world) == KOMA_OK))
        return;
    const struct input_log *log = trial->log;
    while (trial->next < log->events.count &&
           log->events.at[trial->next].tick < koma_world_tick(trial->world))
        trial->next++;
}

/* One who quits and is back before the tick loses its input, so it counts as a newcomer. */
static void forget_seat(koma_trial *trial, uint8_t seat)
{
    for (uint32_t i = trial->taken.count; i-- > 0;)
        if (trial->log->events.at[trial->taken.at[i]].seat == seat)
            ARRAY_ERASE(&trial->taken, i);
    if (seat < trial->before.count)
        trial->before.at[seat].flags = 0;
}

static bool give_events(koma_trial *trial)
{
    const struct input_log *log = trial->log;
    const uint32_t tick = koma_world_tick(trial->world);
    trial->taken.count = 0;
    for (; trial->next < log->events.count && log->events.at[trial->next].tick <= tick;
         trial->next++) {
        const struct timed_input *event = &log->events.at[trial->next];
        const bool was_empty = !koma_world_seat(trial->world, event->seat + 1U).taken;
        if (!event_give(event, trial->world))
            continue;
        if (was_empty)
            forget_seat(trial, event->seat);
        if (event->kind == LOG_INPUT && !allocated(trial, ARRAY_PUSH(&trial->taken, trial->next)))
            return false;
    }
    return true;
}

bool koma_trial_step(koma_trial *trial)
{
    koma_world *world = trial->world;
    if (fault_found(&trial->fault) || koma_world_tick(world) >= trial->log->ticks)
        return false;
    if (!trial->unchecked &&
        !allocated(trial,
                   ARRAY_COPY(&trial->before, &world->sim.state.actors) &&
                       sorted_copy(&trial->tiles_before, &world->sim.state.restartable.tile_edits)))
        return false;

    const uint32_t tick = koma_world_tick(world) + 1;
    if (!give_events(trial))
        return false;
    if (koma_world_step(world) != KOMA_OK) {
        trial->fault = (struct fault){
            .error = *koma_world_error(world), .outcome = KOMA_WORLD_STOPPED, .tick = tick};
        return false;
    }
    return trial->unchecked || invariants_check(trial);
}

const koma_world *koma_trial_world(const koma_trial *trial)
{
    return trial->world;
}

koma_status koma_trial_select(koma_trial *trial, uint32_t player)
{
    return koma_world_select(trial->world, player);
}

const koma_input *koma_trial_input(const koma_trial *trial, uint32_t index)
{
    for (uint32_t i = 0; i < trial->taken.count; i++) {
        const struct timed_input *event = &trial->log->events.at[trial->taken.at[i]];
        if (event->seat == trial->world->sim.selected && index-- == 0)
            return &event->input;
    }
    return NULL;
}

koma_change koma_trial_actor(const koma_trial *trial, koma_handle handle)
{
    const koma_world *world = trial->world;
    const uint32_t id = handle.id;
    koma_change change = {0};
    change.exists = koma_actor_get(world, handle, &change.after) == KOMA_OK;
    /* The handle of an actor that the step removed is stale, but its id has not been used again. */
    change.existed = id < trial->before.count && id < world->sim.state.actors.count &&
                     (trial->before.at[id].flags & ACTOR_ALIVE) &&
                     trial->before.at[id].generation == sim_actor(&world->sim, id)->generation &&
                     world_handle(world, id).generation == handle.generation;
    if (change.existed)
        change.before = world_describe_actor(world, id, &trial->before.at[id]);
    if (change.existed && !change.exists)
        change.after = world_describe_actor(world, id, sim_actor(&world->sim, id));
    return change;
}

/* Words a replay's `expect` line that fails in the faulty state. The right state is not known, so
 * it only rules out this one. */
static void expect_otherwise(struct fault *fault, const char *name, const struct actor *actor)
{
    snprintf(fault->expectation, sizeof fault->expectation,
             "not (%s.x == %s and %s.y == %s and %s.vx == %s and %s.vy == %s and %s.dir == %s)",
             name, number_format(actor->at.x).text, name, number_format(actor->at.y).text, name,
             number_format(actor->velocity.x).text, name, number_format(actor->velocity.y).text,
             name, number_format(actor->dir).text);
}

bool trial_fail_v(koma_trial *trial, uint32_t actor, const char *format, va_list arguments)
{
    struct fault *fault = &trial->fault;
    const koma_world *world = trial->world;
    if (fault_found(fault))
        return false;
    const struct place place = {.file = world->sim.map->name};

    error_set_v(&fault->error, KOMA_EXPECTATION_FAILED, place, format, arguments);

    fault->rule = format;
    fault->outcome = KOMA_INVARIANT_BROKEN;
    fault->tick = koma_world_tick(world);
    if (actor == NONE)
        return false;

    char number[sizeof "player 4294967295"];
    const bool is_guest = actor != FIRST_PLAYER && actor_is_player(&world->sim, actor);
    snprintf(number, sizeof number, "%s %" PRIu32, is_guest ? "player" : "actor", actor + is_guest);
    fault->seat = is_guest ? actor : FIRST_PLAYER;
    const char *name = actor_name(&world->sim, actor);
    const koma_vec at = sim_actor(&world->sim, actor)->at;
    if (*name && actor_is_present(&world->sim, actor))
        expect_otherwise(fault, name, sim_actor(&world->sim, actor));
    const koma_error said = fault->error;
    return error_set(&fault->error, said.status, place, "%s, at (%s, %s), %s",
                     *name && !is_guest ? name : number, number_format(at.x).text,
                     number_format(at.y).text, said.message);
}

bool trial_fail(koma_trial *trial, uint32_t actor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    trial_fail_v(trial, actor, format, arguments);
    va_end(arguments);
    return false;
}

void trial_free(koma_trial *trial)
{
    koma_world_destroy(trial->world);
    trial->world = NULL;
    ARRAY_FREE(&trial->taken);
    ARRAY_FREE(&trial->before);
    sorted_free(&trial->tiles_before);
    invariants_free(&trial->invariants);
}
