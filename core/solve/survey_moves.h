/* The moves that the survey tries, and the states in which they may not be enough. */
#ifndef KOMA_SOLVE_SURVEY_MOVES_H
#define KOMA_SOLVE_SURVEY_MOVES_H

#include "core/solve/pilot.h"

/* Why a player might get somewhere that the survey does not. From the least to the gravest. */
enum doubt {
    DOUBT_NONE,
    DOUBT_WANDERERS, /* who set off no script by a touch, and whose places are left out of keys */
    DOUBT_OTHER_MOVES,
    DOUBT_ANSWERS,
    DOUBT_RESTLESS,
    DOUBT_RESTART,
    DOUBT_MOMENTUM,
    DOUBT_CLOCK,
    DOUBT_HOLDING,
    DOUBT_PLAYERS,
    DOUBT_RULES,
    DOUBT_MEMORY,
};

/* The kinds of move, as bits. */
enum {
    TRIED_STEPS = 1 << 0,
    TRIED_CLICKS = 1 << 1,
};

const char *doubt_text(enum doubt doubt);

/* The doubt that there is about the pilot's state, before any move. */
enum doubt survey_moves_doubt(const struct pilot *pilot);

/* Whether the way that the player faces can make a difference to those moves. */
bool survey_moves_heed_facing(const struct pilot *pilot);

/* Lists the moves from that state, and adds their kinds to `tried`. False when memory runs out. */
bool survey_moves_list(const struct pilot *pilot, move_array *moves, uint32_t *tried);

#endif
