/* Takes moves out of the solver's way, for as long as it still ends as it should. */
#ifndef KOMA_SOLVE_SHORTEN_H
#define KOMA_SOLVE_SHORTEN_H

#include "core/solve/solver.h"

/* Whether a way that has left the bot in this state will do. Several threads call it at once. */
typedef bool way_test(const struct bot *bot, const void *context);

void shorten_way(struct solver *solver, way_test *will_do, const void *context);

#endif
