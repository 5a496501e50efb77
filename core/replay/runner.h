/*
 * Runs one part of a replay on a map, a tick at a time. Between calls the world has run some number
 * of ticks and has had every event of that number: it is what `expect`, a trace line and a frame
 * see.
 */
#ifndef KOMA_REPLAY_RUNNER_H
#define KOMA_REPLAY_RUNNER_H

#include "core/replay/recorder.h"
#include "core/replay/steps.h"

/* How far through its replay a runner is. It starts zeroed. */
struct cursor {
    uint32_t next_event;
    uint32_t late_ticks;  /* that the steps since the last numbered line have taken */
    struct step_run step; /* of the next event, if that is a step */
    bool awaits_tick;     /* that step has had its look at this tick */
    bool gave_up;         /* a step has failed, so what follows it means nothing */
};

struct runner {
    const struct replay *replay;
    koma_world *world;
    struct cursor cursor;
    /* Either may be changed at any time. Hashes are not checked under another rules version. */
    bool checks_hashes, checks_expectations;
    struct recorder *recorder; /* is told of all that happens; or NULL */
    replay_event_array *log; /* gets each event as it is taken, and steps as their input; or NULL */
    koma_error error;        /* why a call returned false */
};

/* Makes the world at its first tick, with no event given to it yet. `replay` and `map` must outlive
 * the runner, which must be freed even after a failure. */
bool runner_init(struct runner *runner, const struct replay *replay, const koma_map *map);
void runner_free(struct runner *runner);

/* Begins a recording of all that happens from the first tick. Expectations are copied, and not
 * checked. */
void runner_record_to(struct runner *runner, struct recorder *recorder);

/* Copies the runner's error to `error`, unless that is NULL, and returns its status. */
koma_status runner_report(const struct runner *runner, koma_error *error);

/* Takes the events of the current tick that have not been taken, since a replay may grow as it
 * runs. Then steps until `tick` or the replay's end, whichever is first. After a failed hash or
 * expectation, another call goes on with the next event. A failed step ends the replay. */
bool runner_run_to(struct runner *runner, uint32_t tick);

static inline bool runner_done(const struct runner *runner)
{
    const struct cursor *cursor = &runner->cursor;
    const struct replay *replay = runner->replay;
    const bool has_event = cursor->next_event < replay->events.count &&
                           replay->events.at[cursor->next_event].tick <= replay->ticks;
    return cursor->gave_up ||
           (!has_event && koma_world_tick(runner->world) >= replay->ticks + cursor->late_ticks);
}

/* Seeks: `snapshot` was taken of a runner of this replay, between calls. It has no steps. */
bool runner_restore(struct runner *runner, const koma_snapshot *snapshot);

/* ---- Saved states ---- */

/* Loads the state that follows `line`, which must be of `tick`. NULL on failure. */
koma_world *runner_load(struct runner *runner, const koma_map *map, uint32_t rules,
                        struct word text, uint32_t line, uint32_t tick);

/* Makes its world a copy of another of the same map, at which that event is the next. */
bool runner_adopt(struct runner *runner, const koma_world *world, uint32_t next_event);

/* Fails as a wrong hash does, unless the world is as the state says. */
bool runner_check_state(struct runner *runner, const struct replay_state *state);

/* The last state by that tick that it may skip to, or NULL. Where hashes are not checked, there is
 * no telling that a run would come to the same. */
const struct replay_state *runner_find_state(const struct runner *runner, uint32_t tick);

/* Goes to just after that state, without running. With a recorder it must lie ahead, and what is
 * skipped is copied. On failure, the runner is as it was. */
bool runner_skip_to(struct runner *runner, const struct replay_state *state);

#endif
