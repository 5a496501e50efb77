/* A trial plays an input log on a map, and checks the engine's invariants after every tick. The
 * fuzzer and the property harness both run on it. */
#ifndef KOMA_EXPLORE_TRIAL_H
#define KOMA_EXPLORE_TRIAL_H

#include "core/explore/fault.h"
#include "core/explore/invariants.h"

/* Zero it before its first start. It can be started again and again, and keeps its memory. */
struct koma_trial {
    const struct input_log *log;
    koma_world *world;
    uint32_t next;      /* the first event that has not been given */
    id_array taken;     /* the input events that the last step took */
    actor_array before; /* the actors as they were before it */
    struct sorted tiles_before;
    bool unchecked; /* leaves out the invariants and those two, for speed */
    struct invariants invariants;
    struct fault fault;

    /* Only in a property's trials. */
    struct property_test *test;
    const koma_room *room;
};

/* `map` and `log` must outlive the run. If no world can be made, that is its fault. */
void trial_start(koma_trial *trial, const koma_map *map, const struct input_log *log);

/* Skips a trial just started to a snapshot that was taken after some step of its log. */
void trial_skip(koma_trial *trial, const koma_snapshot *snapshot);

/* Notes a broken rule, unless there is a fault already. The message goes on from the name of the
 * actor to blame, which may be NONE. Always false. */
bool trial_fail(koma_trial *trial, uint32_t actor, const char *format, ...) PRINTF_LIKE(3, 4);
bool trial_fail_v(koma_trial *trial, uint32_t actor, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

void trial_free(koma_trial *trial);

/* In the last step. The actor was there before it. */
static inline koma_vec trial_moved(const koma_trial *trial, uint32_t id)
{
    return vec_sub(sim_actor(&trial->world->sim, id)->at, trial->before.at[id].at);
}

#endif
