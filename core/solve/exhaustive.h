/*
 * The exhaustive search tries every move from every state, and waits after each until the game is
 * at rest. It takes two states for one only if they differ in nothing but the clock. That is slow,
 * but when it runs out of states it knows all that those moves can do.
 */
#ifndef KOMA_SOLVE_EXHAUSTIVE_H
#define KOMA_SOLVE_EXHAUSTIVE_H

#include "core/solve/solver.h"

struct exhaustive;

/* NULL when memory runs out. */
struct exhaustive *exhaustive_create(struct solver *solver);
void exhaustive_destroy(struct exhaustive *search);

/* Tries the moves of a few states. A fault that it meets goes in the solver, and so does a goal
 * unless dead ends are sought. False once it has no state left, or no memory for more. */
bool exhaustive_round(struct exhaustive *search);

/* Why the states so far may not be all that the game has; NULL if nothing speaks against that. */
const char *exhaustive_why_unproved(const struct exhaustive *search);

/* The moves that it tries, in words. */
const char *exhaustive_moves(const struct exhaustive *search);

/* Works out from which states the goal is out of reach for certain. If there are any, puts the
 * shortest way to one in `way`, and returns true. */
bool exhaustive_find_dead_end(struct exhaustive *search, move_array *way);

/* Whether it has found the bot's state to be one. */
bool exhaustive_is_dead_end(const struct exhaustive *search, const struct bot *bot);

/* Takes note that other moves do reach the goal from the bot's state. */
void exhaustive_mark_escapable(struct exhaustive *search, const struct bot *bot);

#endif
