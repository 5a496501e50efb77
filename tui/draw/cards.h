/* The screens before and after the game, and the one that stands in for it. */
#ifndef KOMA_DRAW_CARDS_H
#define KOMA_DRAW_CARDS_H

#include "tui/draw/overlay.h"
#include "tui/draw/painter.h"

/* On a blank grid. With no menu it prompts for a press. */
void card_title(struct painter *painter, const struct menu *menu, struct area room);

/* Over the world. */
void card_ending(struct painter *painter, struct area room);

/* On a blank grid. */
void card_too_small(struct painter *painter);

#endif
