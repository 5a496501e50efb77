/* Scratch space for running a simulation's scripts. What lasts from tick to tick is in the state,
 * in core/state/threads.h. */
#ifndef KOMA_SCRIPT_SCRIPTS_H
#define KOMA_SCRIPT_SCRIPTS_H

#include "core/base/table.h"
#include "core/script/log.h"
#include "core/script/machine.h"
#include "core/script/touch_order.h"

struct polled_actor {
    uint32_t id, traits;
};

/* An actor's contacts of this tick, of which some may trigger a handler. */
struct toucher {
    uint32_t id, first, end;
    uint64_t tags_kept;    /* of the patches of tiles that it was on, and still is */
    uint64_t tags_begun;   /* of those that it has newly touched so far */
    uint64_t tags_used_up; /* such a touch took the tile away, so the next such tile waits a tick */
};

struct scripts {
    struct sim *sim;
    /* NULL, or a caller's count of how often each statement has run. An `end` and a plain `else`
     * do nothing, and are not counted. An `option` counts when it is picked. */
    uint32_t *statement_hits;
    struct script_log log;

    /* The actors that have `on every` or `on press`, as of that version of the scene's actors. */
    ARRAY(struct polled_actor) polled;
    uint32_t scene_actors_version;
    bool has_polled;

    /* Within one tick. */
    struct census census;
    ARRAY(struct toucher) touchers;
    struct touch_order touch_order;
    struct table taken_away; /* the actors removed or hidden since touches began to be announced */
    struct table thread_index; /* by handler and `self`; it is filled in only when needed */
    uint32_t indexed_threads;
    bool is_departing;       /* the handlers that run are those of a scene that is being left */
    uint32_t registers_kept; /* by the threads that are blocked */
    struct machine machine;
};

/* For a zeroed one. False when memory runs out; free it either way. */
bool scripts_init(struct scripts *scripts, struct sim *sim);
void scripts_free(struct scripts *scripts);

/* Readies the machine for a tick. */
void scripts_begin(struct scripts *scripts);

/* By a `go` of this tick. */
static inline bool scene_is_being_left(const struct sim *sim)
{
    return sim->requests.go.scene != NONE && sim->requests.go.scene != sim->state.restartable.scene;
}

/* After an error or a `finish`, no script runs. */
static inline bool scripts_halted(const struct sim *sim)
{
    return sim_stopped(sim) || sim->state.restartable.finished;
}

#endif
