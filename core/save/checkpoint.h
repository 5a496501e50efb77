/*
 * A checkpoint: the few facts that say how far a game has got, as a replay's `start` lines give
 * them. It has no running scripts, velocities or random streams. Its scene is entered anew, and
 * `restart` comes back to it.
 *
 *     var keys 1
 *     spawn yard chest at=48,48
 *     player self.life=2
 *     scene vault at=48,80 dir=270
 */
#ifndef KOMA_SAVE_CHECKPOINT_H
#define KOMA_SAVE_CHECKPOINT_H

#include "core/base/words.h"
#include "core/save/facts.h"

/* Where a checkpoint's lines come from. */
struct fact_source {
    struct words (*line)(const void *context, uint32_t index, struct report *report);
    const void *context;
    uint32_t count;
};

/* Makes the facts true of a new world. One that does not fit the map is an error. */
bool checkpoint_apply(koma_world *world, struct fact_source facts, koma_error *error);

#endif
