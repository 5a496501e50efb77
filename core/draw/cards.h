/* The screens before and after the game, and the one that stands in for it. */
#ifndef KOMA_DRAW_CARDS_H
#define KOMA_DRAW_CARDS_H

#include "core/draw/painter.h"
#include "core/koma_draw.h"

/* On a blank grid. With no menu it prompts for a press. */
void card_title(koma_painter *painter, const koma_menu *menu, koma_area room);

/* Over the world. `menu` may be NULL, and is left out where it would crowd out the words. */
void card_ending(koma_painter *painter, const koma_menu *menu, koma_area room);

/* On a blank grid. */
void card_too_small(koma_painter *painter);

#endif
