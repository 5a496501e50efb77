/* Random play, for scenes that run in real time. */
#ifndef KOMA_SOLVE_RANDOM_MOVE_H
#define KOMA_SOLVE_RANDOM_MOVE_H

#include "core/solve/bot.h"

/* A move that the bot may play after `last`. */
struct move random_move(const struct bot *bot, struct move last, uint32_t *random);

#endif
