/* Turns a scene that has been drawn in its own colours into what shows under light, fog and veils.
 */
#ifndef KOMA_DRAW_SHADING_H
#define KOMA_DRAW_SHADING_H

#include "core/draw/painter.h"

/* Sets the painter's `ambient` and `veil`. False if shading would change nothing. */
bool shading_prepare(koma_painter *painter);

/* Leaves no GLOW_BITS in the grid. */
void shading_apply(koma_painter *painter);

#endif
