/*
 * Composing a frame: a pure function from a world, and what the frontend lays over it, to cells.
 *
 *     struct painter *painter = painter_create(map, look_for_file());
 *     struct grid grid = {0};
 *     if (painter && grid_fit_view(&grid, world) &&
 *         frame_compose(painter, world, NULL, &grid, NULL))
 *         grid_print(&grid, stdout);
 */
#ifndef KOMA_DRAW_FRAME_H
#define KOMA_DRAW_FRAME_H

#include "tui/draw/grid.h"
#include "tui/draw/look.h"
#include "tui/draw/overlay.h"
#include "tui/draw/regions.h"

/* A smaller grid shows a "too small" notice in place of the game. */
enum {
    FRAME_MIN_COLUMNS = 13,
    FRAME_MIN_ROWS = 5,
};

/* A map's art as cells, and scratch space. What it drew before never affects a frame. */
struct painter;

/* Returns NULL when memory runs out. The map must outlive the painter. */
struct painter *painter_create(const koma_map *map, struct look look);
void painter_destroy(struct painter *painter);

/* Draws the next frames in another look. It costs nothing if the look is the same, so a frontend
 * can call it before each frame. If memory runs out, frame_compose reports that. */
void painter_set_look(struct painter *painter, struct look look);

/* Fills every cell of `grid`, and its origin. A grid of another size than the world's view shows
 * the same place. `overlay` and `regions` may be NULL. False when memory runs out. */
bool frame_compose(struct painter *painter, const koma_world *world, const struct overlay *overlay,
                   struct grid *grid, struct regions *regions);

/* Gives a grid the size of the world's view, if it has another. False when memory runs out. */
bool grid_fit_view(struct grid *grid, const koma_world *world);

static inline bool frame_is_too_small(const struct grid *grid)
{
    return grid->columns < FRAME_MIN_COLUMNS || grid->rows < FRAME_MIN_ROWS;
}

#endif
