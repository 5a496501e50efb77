/* The moves that are worth trying in a state, for the best-first search. */
#ifndef KOMA_SOLVE_CANDIDATES_H
#define KOMA_SOLVE_CANDIDATES_H

#include "core/solve/bot.h"

enum {
    /* The cost of a candidate that is followed only now and then, while there are others. */
    LAST_RESORT = 1 << 20,
};

/* A move to try. */
struct candidate {
    struct move move;
    bool is_random; /* it stands for a few random moves instead */
    uint32_t cost;  /* cheap ones go first */
    uint32_t place; /* the situation that a push is expected to bring about; or 0 */
    uint64_t key;   /* names what it is expected to bring about; or 0 */
};

typedef ARRAY(struct candidate) candidate_array;

/* Appends those of the bot's present state. False when memory runs out. */
bool candidates_list(struct bot *bot, candidate_array *candidates);

/* Whether walking up to an actor may make anything happen. */
bool is_worth_a_visit(const struct sim *sim, uint32_t id);

#endif
