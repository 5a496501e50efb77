/* Working on the cells and grids of koma_draw.h, for drawing and for back ends. */
#ifndef KOMA_BASE_CELL_H
#define KOMA_BASE_CELL_H

#include <string.h>

#include "core/koma_draw.h"

enum {
    CELL_CODES_MAX = 2 * KOMA_CELL_STORED_BYTES
};

static const koma_cell BLANK_CELL = {.text = " ", .width = 1};

static inline koma_cell cell_of(char ascii, koma_style style)
{
    return (koma_cell){.text = {ascii}, .style = style, .width = 1};
}

/* What is left of a cell when its character goes. */
static inline koma_cell cell_left_blank(const koma_cell *cell)
{
    return cell_of(' ', (koma_style){.background = cell->style.background});
}

/* One ASCII character with no mark, or the empty cell that a wide character covers. */
static inline bool cell_is_ascii(const koma_cell *cell)
{
    return cell->text[1] == '\0';
}

static inline bool cell_is_blank(const koma_cell *cell)
{
    return cell->text[0] == ' ' && cell->text[1] == '\0';
}

/* A blank that has no colour of its own to show. */
static inline bool cell_is_transparent(const koma_cell *cell)
{
    return cell_is_blank(cell) && cell->style.background == KOMA_COLOR_DEFAULT &&
           !(cell->style.emphasis & KOMA_REVERSE);
}

/* Adds a code point to the cell's text. False, with no change, if there is no room for it. There
 * is room for each emoji sequence that Unicode recommends. */
bool cell_append(koma_cell *cell, int32_t code);

/* The cell's text as code points. Returns how many there are. */
size_t cell_codes(const koma_cell *cell, int32_t codes[CELL_CODES_MAX]);

static inline void cells_fill(koma_cell *cells, size_t count, const koma_cell *with)
{
    /* Each copy doubles what is filled, which is several times faster than a cell at a time. */
    if (count > 0)
        cells[0] = *with;
    for (size_t done = 1; done < count; done *= 2)
        memcpy(cells + done, cells, (done < count - done ? done : count - done) * sizeof *cells);
}

static inline koma_cell *grid_cell(const koma_grid *grid, int32_t column, int32_t row)
{
    return &grid->cells[(size_t)row * (size_t)grid->columns + (size_t)column];
}

static inline void grid_clear(koma_grid *grid)
{
    cells_fill(grid->cells, (size_t)grid->columns * (size_t)grid->rows, &BLANK_CELL);
}

static inline size_t grid_bytes(const koma_grid *grid)
{
    return (size_t)grid->columns * (size_t)grid->rows * sizeof *grid->cells;
}

/* Gives a grid the size of another, if it has not that already. False when memory runs out. */
static inline bool grid_match_size(koma_grid *grid, const koma_grid *other)
{
    return (grid->columns == other->columns && grid->rows == other->rows) ||
           koma_grid_resize(grid, other->columns, other->rows);
}

static inline bool frame_is_too_small(const koma_grid *grid)
{
    return grid->columns < KOMA_FRAME_MIN_COLUMNS || grid->rows < KOMA_FRAME_MIN_ROWS;
}

static inline bool area_holds(koma_area area, int32_t column, int32_t row)
{
    return column >= area.column && column < area.column + area.columns && row >= area.row &&
           row < area.row + area.rows;
}

#endif
