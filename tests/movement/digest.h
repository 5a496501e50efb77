/* Digests of situations, which are the same on every machine. */
#ifndef KOMA_TESTS_DIGEST_H
#define KOMA_TESTS_DIGEST_H

#include "tests/movement/situation.h"

/* Adds its map and its input to `digest`. */
uint64_t digest_situation(uint64_t digest, const struct movement_situation *situation);

/* Adds the tick that a world has just run. Besides the world's hash, it takes all else that
 * movement and collision leave for a later tick, a saved game or the screen. */
uint64_t digest_tick(uint64_t digest, const koma_world *world);

#endif
