/* Which part of the world a grid shows. */
#ifndef KOMA_DRAW_VIEWPOINT_H
#define KOMA_DRAW_VIEWPOINT_H

#include "core/base/cell.h"
#include "core/state/sim.h"

enum {
    CELL_WIDTH = KOMA_CELL_WIDTH * KOMA_UNIT,
    CELL_HEIGHT = KOMA_CELL_HEIGHT * KOMA_UNIT,
};

/* The columns and rows of a player's view. */
static inline koma_vec viewpoint_size(const struct player *player)
{
    return (koma_vec){max32(player->view.x / KOMA_CELL_WIDTH, 1),
                      max32(player->view.y / KOMA_CELL_HEIGHT, 1)};
}

/* The world cell at the top left of a player's grid, which has `size` columns and rows. */
koma_vec viewpoint_origin(const struct sim *sim, const struct player *player, koma_vec size);

/* The part of the world that a grid shows. */
static inline struct box viewpoint_box(const koma_grid *grid)
{
    const koma_vec corner = {grid->origin.x * CELL_WIDTH, grid->origin.y * CELL_HEIGHT};
    return (struct box){
        corner, vec_add(corner, (koma_vec){grid->columns * CELL_WIDTH, grid->rows * CELL_HEIGHT})};
}

/* The cell of the grid that holds a world position. It may lie outside. */
static inline koma_vec viewpoint_cell(const koma_grid *grid, koma_vec at)
{
    return (koma_vec){divide_floor(at.x, CELL_WIDTH) - grid->origin.x,
                      divide_floor(at.y, CELL_HEIGHT) - grid->origin.y};
}

#endif
