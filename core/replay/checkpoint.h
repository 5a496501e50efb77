/* The checkpoints that a replay holds. core/save/checkpoint.h says what one is. */
#ifndef KOMA_REPLAY_CHECKPOINT_H
#define KOMA_REPLAY_CHECKPOINT_H

#include "core/replay/replay.h"
#include "core/save/checkpoint.h"

/* Gives an empty replay a start that is a world's facts. False when memory runs out. */
bool checkpoint_as_start(const koma_world *world, struct replay *replay);

/* Makes a replay's `start` true of a new world. A fact that does not fit the map is an error. */
bool checkpoint_apply_start(koma_world *world, const struct replay *replay, koma_error *error);

/* Gives `to` a start that is the last checkpoint of `from`, less whatever no longer fits `map`.
 * Counts the facts that were dropped. False when memory runs out. */
bool checkpoint_carry_over(const struct replay *from, const koma_map *map, struct replay *to,
                           uint32_t *dropped);

#endif
