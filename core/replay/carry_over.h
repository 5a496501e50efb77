/* Takes a recorded game's progress to a map on which the recording itself cannot run. */
#ifndef KOMA_REPLAY_CARRY_OVER_H
#define KOMA_REPLAY_CARRY_OVER_H

#include "core/replay/replay.h"

/* Gives the empty replay `to` the seed of `from`, and a start that is its last checkpoint. Facts
 * that do not fit `map` are left out, and counted. */
bool carry_over(const struct replay *from, const koma_map *map, struct replay *to,
                uint32_t *dropped, koma_error *error);

#endif
