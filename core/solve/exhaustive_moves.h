/* The moves that the exhaustive search tries, and the states in which they may not be enough. */
#ifndef KOMA_SOLVE_EXHAUSTIVE_MOVES_H
#define KOMA_SOLVE_EXHAUSTIVE_MOVES_H

#include "core/solve/bot.h"

/* Why a player might get somewhere that the exhaustive search does not. From the least to the
 * gravest. */
enum proof_gap {
    GAP_NONE,
    GAP_WANDERERS, /* who set off no script by a touch, and whose places are left out of keys */
    GAP_OTHER_MOVES,
    GAP_ANSWERS,
    GAP_RESTLESS,
    GAP_RESTART,
    GAP_MOMENTUM,
    GAP_CLOCK,
    GAP_HOLDING,
    GAP_PLAYERS,
    GAP_RULES,
    GAP_MEMORY,
};

/* The kinds of move, as bits. */
enum {
    TRIED_STEPS = 1 << 0,
    TRIED_CLICKS = 1 << 1,
};

const char *gap_text(enum proof_gap gap);

/* The gap that the bot's state leaves, before any move. */
enum proof_gap exhaustive_moves_gap(const struct bot *bot);

/* Whether the way that the player faces can make a difference to those moves. */
bool exhaustive_moves_heed_facing(const struct bot *bot);

/* Lists the moves from that state, and adds their kinds to `tried`. False when memory runs out. */
bool exhaustive_moves_list(const struct bot *bot, move_array *moves, uint32_t *tried);

#endif
