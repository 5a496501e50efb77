/* A shape of the world, drawn as a figure. */
#ifndef KOMA_DRAW_OUTLINE_H
#define KOMA_DRAW_OUTLINE_H

#include "core/draw/canvas.h"
#include "core/map/map.h"

/* `at` is a world position, which the grid's origin places. */
void outline_draw(const struct canvas *canvas, const koma_map *map, const struct shape *shape,
                  koma_vec at, koma_style style);

#endif
