/*
 * The best-first search looks for the goal by the quickest means. It takes states that look alike
 * for the same, and follows the most promising candidates first. So it can find a way in any game,
 * but can never tell that there is none.
 */
#ifndef KOMA_SOLVE_BEST_FIRST_H
#define KOMA_SOLVE_BEST_FIRST_H

#include "core/solve/solver.h"

struct best_first;

enum best_first_status {
    BEST_FIRST_GOES_ON,
    BEST_FIRST_HAS_LAST_RESORTS, /* and nothing else */
    BEST_FIRST_IS_OVER,          /* it has used up its candidates, or its memory */
};

/* NULL when memory runs out. */
struct best_first *best_first_create(struct solver *solver, const struct bot_snapshot *start);
void best_first_destroy(struct best_first *search);

/* Follows a few candidates. A goal or a fault that it meets goes in the solver, and the moves to it
 * are added to the solver's way. */
enum best_first_status best_first_round(struct best_first *search);

#endif
