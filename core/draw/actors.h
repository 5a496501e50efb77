/* Actors, and the marks that the player's controls leave among them. */
#ifndef KOMA_DRAW_ACTORS_H
#define KOMA_DRAW_ACTORS_H

#include "core/draw/painter.h"

/* Works out the painter's `extents` and `sprite_reaches`. False when memory runs out. */
bool actors_prepare(koma_painter *painter);

/* By layer, then by y. */
void actors_draw(koma_painter *painter);

/* Where there are several seats, that leaves out the viewer's own player. This draws it with its
 * mark, last, so that nothing hides it. */
void actors_draw_own(koma_painter *painter);

/* What lies over the actors just drawn, whatever the light: the player's probe, and with
 * `colliders` each shape's outline. */
void actors_draw_marks(const koma_painter *painter, bool colliders);

/* The cells of the player's figure, which may lie outside the grid. Empty if it is hidden. */
koma_area actors_player_area(const koma_painter *painter);

#endif
