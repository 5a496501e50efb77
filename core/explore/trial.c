#include "core/explore/trial.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/base/number.h"
#include "core/state/actor.h"

/* Passes `allocated` through, and makes a fault of it if it is false. */
static bool allocated(struct trial *trial, bool allocated)
{
    return allocated || error_no_memory(&trial->fault.error);
}

void trial_start(struct trial *trial, const koma_map *map, const struct tape *tape)
{
    koma_world_destroy(trial->world);
    trial->tape = tape;
    trial->given = (struct span){0};
    trial->before.count = 0;
    trial->fault = (struct fault){0};
    trial->world = tape_world(tape, map, &trial->fault.error);
    allocated(trial, !tape->failed);
}

void trial_skip(struct trial *trial, const koma_snapshot *snapshot)
{
    if (fault_found(&trial->fault) ||
        !allocated(trial, koma_snapshot_restore(snapshot, trial->world) == KOMA_OK))
        return;
    const struct tape *tape = trial->tape;
    while (trial->given.first < tape->cues.count &&
           tape->cues.at[trial->given.first].tick < koma_world_tick(trial->world))
        trial->given.first++;
}

bool trial_step(struct trial *trial)
{
    koma_world *world = trial->world;
    if (fault_found(&trial->fault) || koma_world_tick(world) >= trial->tape->ticks)
        return false;
    if (!trial->unchecked &&
        !allocated(trial, ARRAY_COPY(&trial->before, &world->sim.state.actors)))
        return false;

    const uint32_t tick = koma_world_tick(world) + 1;
    const uint32_t first = trial->given.first + trial->given.count;
    trial->given = (struct span){first, tape_feed(trial->tape, first, world) - first};
    if (koma_world_step(world) != KOMA_OK) {
        trial->fault = (struct fault){.error = *koma_world_error(world), .tick = tick};
        return false;
    }
    return trial->unchecked || invariants_check(trial);
}

/* No expression can say what would have been right, so this says that what happened was not. */
static void expect_otherwise(struct fault *fault, const char *name, const struct actor *actor)
{
    snprintf(fault->expectation, sizeof fault->expectation,
             "not (%s.x == %s and %s.y == %s and %s.vx == %s and %s.vy == %s and %s.dir == %s)",
             name, number_format(actor->at.x).text, name, number_format(actor->at.y).text, name,
             number_format(actor->velocity.x).text, name, number_format(actor->velocity.y).text,
             name, number_format(actor->dir).text);
}

bool trial_fail(struct trial *trial, uint32_t actor, const char *format, ...)
{
    struct fault *fault = &trial->fault;
    const koma_world *world = trial->world;
    if (fault_found(fault))
        return false;
    const struct place place = {.file = world->sim.map->name};
    va_list arguments;
    va_start(arguments, format);
    error_set_v(&fault->error, KOMA_EXPECTATION_FAILED, place, format, arguments);
    va_end(arguments);
    fault->rule = format;
    fault->tick = koma_world_tick(world);
    if (actor == NONE)
        return false;

    char number[sizeof "actor 4294967295"];
    snprintf(number, sizeof number, "actor %" PRIu32, actor);
    const char *name = actor_name(&world->sim, actor);
    const koma_vec at = sim_actor(&world->sim, actor)->at;
    if (*name && actor_is_present(&world->sim, actor))
        expect_otherwise(fault, name, sim_actor(&world->sim, actor));
    const koma_error said = fault->error;
    return error_set(&fault->error, said.status, place, "%s, at (%s, %s), %s",
                     *name ? name : number, number_format(at.x).text, number_format(at.y).text,
                     said.message);
}

void trial_free(struct trial *trial)
{
    koma_world_destroy(trial->world);
    trial->world = NULL;
    ARRAY_FREE(&trial->before);
    invariants_free(&trial->invariants);
}
