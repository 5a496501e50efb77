/* Finding the actors and tiles near the view that give off light or particles. */
#ifndef KOMA_DRAW_SOURCES_H
#define KOMA_DRAW_SOURCES_H

#include "core/draw/painter.h"

/* Fills the painter's `lamps` and `emitters`. The grid has its origin. */
void sources_gather(koma_painter *painter);

/* Call it once for a painter. */
void sources_prepare(koma_painter *painter);

#endif
