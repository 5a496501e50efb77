/*
 * A trial plays a tape on a map, and checks the engine's invariants after every tick. Between steps
 * its caller may check more:
 *
 *     trial_start(&trial, map, &tape);
 *     while (trial_step(&trial))
 *         if (trial_moved(&trial, FIRST_PLAYER).y < 0)
 *             trial_fail(&trial, FIRST_PLAYER, "went north");
 */
#ifndef KOMA_EXPLORE_TRIAL_H
#define KOMA_EXPLORE_TRIAL_H

#include "core/explore/fault.h"
#include "core/explore/invariants.h"

/* Zero it before its first start. It can be started again and again, and keeps its memory. */
struct trial {
    const struct tape *tape;
    koma_world *world;
    struct span given;  /* the cues that the last step took */
    actor_array before; /* the actors as they were before it */
    bool unchecked;     /* leaves out the invariants and `before`, for speed */
    struct invariants invariants;
    struct fault fault;
};

/* `map` and `tape` must outlive the run. If no world can be made, that is its fault. */
void trial_start(struct trial *trial, const koma_map *map, const struct tape *tape);

/* Skips a trial just started to a snapshot that was taken after some step of its tape. */
void trial_skip(struct trial *trial, const koma_snapshot *snapshot);

/* Runs a tick. False at the tape's end, and once there is a fault. */
bool trial_step(struct trial *trial);

/* Notes a broken rule, unless there is a fault already. The message goes on from the name of the
 * actor to blame, which may be NONE. Always false. */
bool trial_fail(struct trial *trial, uint32_t actor, const char *format, ...) PRINTF_LIKE(3, 4);

void trial_free(struct trial *trial);

/* In the last step. The actor was there before it. */
static inline koma_vec trial_moved(const struct trial *trial, uint32_t id)
{
    return vec_sub(sim_actor(&trial->world->sim, id)->at, trial->before.at[id].at);
}

#endif
