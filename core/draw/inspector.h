/* What the overlay shows an author of a game's scripts. It lies over the game, and takes no rows.
 */
#ifndef KOMA_DRAW_INSPECTOR_H
#define KOMA_DRAW_INSPECTOR_H

#include "core/draw/painter.h"

/* The last lines of the log at the top, and under them the variables, at the right. */
void inspector_draw(koma_painter *painter, koma_area room);

#endif
