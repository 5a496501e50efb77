/* Which part of the world a grid shows. */
#ifndef KOMA_DRAW_VIEWPOINT_H
#define KOMA_DRAW_VIEWPOINT_H

#include "core/base/cell.h"
#include "core/world/world.h"

enum {
    CELL_WIDTH = KOMA_CELL_WIDTH * KOMA_UNIT,
    CELL_HEIGHT = KOMA_CELL_HEIGHT * KOMA_UNIT,
};

/* The grid's origin: the world cell at its top left. */
koma_vec viewpoint_origin(const koma_world *world, const koma_grid *grid);

/* The cell of the grid that holds a world position. It may lie outside. */
static inline koma_vec viewpoint_cell(const koma_grid *grid, koma_vec at)
{
    return (koma_vec){divide_floor(at.x, CELL_WIDTH) - grid->origin.x,
                      divide_floor(at.y, CELL_HEIGHT) - grid->origin.y};
}

#endif
