/* What the overlay shows an author of a game's scripts. It lies over the game, and takes no rows.
 */
#ifndef KOMA_DRAW_INSPECTOR_H
#define KOMA_DRAW_INSPECTOR_H

#include "core/draw/painter.h"

/* The variables at the top right, and the last lines of the log at the bottom left. */
void inspector_draw(koma_painter *painter, koma_area room);

#endif
