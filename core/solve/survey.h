/*
 * The survey tries every move from every state, and waits after each until the game is at rest. It
 * takes two states for one only if they differ in nothing but the clock. That is slow, but when it
 * runs out of states it knows all that those moves can do.
 */
#ifndef KOMA_SOLVE_SURVEY_H
#define KOMA_SOLVE_SURVEY_H

#include "core/solve/quest.h"

struct survey;

/* NULL when memory runs out. */
struct survey *survey_create(struct quest *quest);
void survey_destroy(struct survey *survey);

/* Tries the moves of a few states. A fault that it meets goes in the quest, and so does a goal
 * unless dead ends are sought. False once it has no state left, or no memory for more. */
bool survey_round(struct survey *survey);

/* Why the states so far may not be all that the game has; NULL if nothing speaks against that. */
const char *survey_doubt(const struct survey *survey);

/* The moves that it tries, in words. */
const char *survey_moves(const struct survey *survey);

/* Works out from which states the goal is out of reach for certain. If there are any, puts the
 * shortest way to one in `way`, and returns true. */
bool survey_find_dead_end(struct survey *survey, move_array *way);

/* Whether it has found the pilot's state to be one. */
bool survey_is_dead_end(const struct survey *survey, const struct pilot *pilot);

/* Takes note that other moves do reach the goal from the pilot's state. */
void survey_acquit(struct survey *survey, const struct pilot *pilot);

#endif
