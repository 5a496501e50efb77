/* Takes moves out of the quest's way, for as long as it still ends as it should. */
#ifndef KOMA_SOLVE_SHORTEN_H
#define KOMA_SOLVE_SHORTEN_H

#include "core/solve/quest.h"

/* Whether a way that has left the pilot in this state will do. Several threads call it at once. */
typedef bool way_test(const struct pilot *pilot, const void *context);

void shorten_way(struct quest *quest, way_test *will_do, const void *context);

#endif
