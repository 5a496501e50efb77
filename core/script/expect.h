/* Conditions from outside the map, such as a replay's `expect` lines. */
#ifndef KOMA_SCRIPT_EXPECT_H
#define KOMA_SCRIPT_EXPECT_H

#include "core/base/words.h"
#include "core/world/world.h"

/* Tests the condition that fills the rest of `words`, changing neither the world nor its map.
 * When false it has reported either a mistake, or KOMA_EXPECTATION_FAILED with the values it saw:
 * "expected player.x == 110, but player.x is 108". */
bool expect_holds(const koma_world *world, struct words *words);

#endif
