/* A frame: the grid of cells that drawing fills and that back ends present. */
#ifndef KOMA_DRAW_GRID_H
#define KOMA_DRAW_GRID_H

#include <stdio.h>

#include "core/koma.h"
#include "tui/draw/cell.h"

enum {
    CELL_WIDTH_UNITS = 8,
    CELL_HEIGHT_UNITS = 16,
};

struct grid {
    int32_t columns, rows;
    struct cell *cells; /* row by row */
    /* The world cell at the top left. Its change between frames tells a back end what to shift. */
    koma_vec origin;
    /* As in the look that it was drawn for. When this changes, a back end paints everything. */
    bool wide_ambiguous;
};

/* A rectangle of cells. */
struct area {
    int32_t column, row, columns, rows;
};

static inline bool area_holds(struct area area, int32_t column, int32_t row)
{
    return column >= area.column && column < area.column + area.columns && row >= area.row &&
           row < area.row + area.rows;
}

static inline struct cell *grid_cell(const struct grid *grid, int32_t column, int32_t row)
{
    return &grid->cells[(size_t)row * (size_t)grid->columns + (size_t)column];
}

/* A zeroed grid is empty. Resizing blanks it, and is false when memory runs out. */
bool grid_resize(struct grid *grid, int32_t columns, int32_t rows);
void grid_clear(struct grid *grid);
void grid_free(struct grid *grid);

/* Move some rows up, or one row left, and blank the cells left behind. `by` may be negative. */
void grid_scroll(const struct grid *grid, int32_t top, int32_t rows, int32_t by);
void grid_slide(const struct grid *grid, int32_t row, int32_t by);

/* As plain text: a line for each row, without its trailing blanks. */
void grid_print(const struct grid *grid, FILE *out);

#endif
