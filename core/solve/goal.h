/* What the solver is to get to, and what of the world the game and that goal can see. */
#ifndef KOMA_SOLVE_GOAL_H
#define KOMA_SOLVE_GOAL_H

#include "core/script/expect.h"
#include "core/solve/answers.h"
#include "core/world/world.h"

/* It belongs to one thread at a time. */
struct goal {
    const char *text; /* a condition; NULL for a won ending */
    /* A name means something else in each scene, so it is compiled for the one at hand. */
    struct expression expression;
    uint32_t scene;
    bool makes_sense;

    /* Whether it or any script reads `tick` or `held`; and any actor's `dir`. */
    bool reads_the_clock, reads_facing;
    struct answers answers;
};

/* False if the condition makes sense in no scene, or memory runs out. Free the goal either way. */
bool goal_init(struct goal *goal, const koma_map *map, const char *text, koma_error *error);
void goal_free(struct goal *goal);

bool goal_holds(struct goal *goal, const koma_world *world);

#endif
