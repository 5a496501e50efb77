/* What lies behind a scene's tiles, and round a scene that is smaller than the view: its sky, its
 * stars and its backdrops. */
#ifndef KOMA_DRAW_BACKDROP_H
#define KOMA_DRAW_BACKDROP_H

#include "core/draw/painter.h"

/* Fills every cell. False, with nothing drawn, if the scene has none of them. */
bool backdrop_draw(const koma_painter *painter);

#endif
