/* Expressions from outside the map, such as a replay's `expect` lines. */
#ifndef KOMA_SCRIPT_EXPECT_H
#define KOMA_SCRIPT_EXPECT_H

#include "core/base/words.h"
#include "core/state/sim.h"

/* Tests the condition that fills the rest of `words`, changing neither the world nor its map.
 * When false it has reported either a mistake, or KOMA_EXPECTATION_FAILED with the values it saw:
 * "expected player.x == 110, but player.x is 108". */
bool expect_holds(const struct sim *sim, struct words *words);

/* The same for any expression. False only when it has reported a mistake. */
bool expect_evaluate(const struct sim *sim, struct words *words, int64_t *value);

#endif
