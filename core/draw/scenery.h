/* The ground of a frame: the scene's backdrop, its tiles and its background picture. */
#ifndef KOMA_DRAW_SCENERY_H
#define KOMA_DRAW_SCENERY_H

#include "core/draw/painter.h"

/* Fills every cell. */
void scenery_draw(koma_painter *painter);

#endif
