/*
 * The hunt looks for the goal by the quickest means. It takes states that look alike for the same,
 * and follows the most promising leads first. So it can find a way in any game, but can never tell
 * that there is none.
 */
#ifndef KOMA_SOLVE_HUNT_H
#define KOMA_SOLVE_HUNT_H

#include "core/solve/quest.h"

struct hunt;

enum hunt_news {
    HUNT_GOES_ON,
    HUNT_IS_COLD, /* only last resorts are left */
    HUNT_IS_OVER, /* it has used up its leads, or its memory */
};

/* NULL when memory runs out. */
struct hunt *hunt_create(struct quest *quest, const struct foothold *start);
void hunt_destroy(struct hunt *hunt);

/* Follows a few leads. A goal or a fault that it meets goes in the quest, and the moves to it
 * are added to the quest's way. */
enum hunt_news hunt_round(struct hunt *hunt);

#endif
