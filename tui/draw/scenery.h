/* The ground of a frame: the scene's tiles and its background picture. */
#ifndef KOMA_DRAW_SCENERY_H
#define KOMA_DRAW_SCENERY_H

#include "tui/draw/painter.h"

/* Fills every cell. */
void scenery_draw(struct painter *painter);

#endif
