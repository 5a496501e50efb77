#include "tui/draw/grid.h"

#include <stdlib.h>
#include <string.h>

bool grid_resize(struct grid *grid, int32_t columns, int32_t rows)
{
    /* One to spare, because realloc may refuse a size of zero. */
    const size_t count = (size_t)columns * (size_t)rows + 1;
    struct cell *cells = realloc(grid->cells, count * sizeof *cells);
    if (!cells)
        return false;
    *grid = (struct grid){.columns = columns, .rows = rows};
    grid->cells = cells;
    grid_clear(grid);
    return true;
}

static void clear_cells(struct cell *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        cells[i] = BLANK_CELL;
}

void grid_clear(struct grid *grid)
{
    clear_cells(grid->cells, (size_t)grid->columns * (size_t)grid->rows);
}

/* Moves `count` cells toward their start. */
static void shift_cells(struct cell *cells, int32_t count, int32_t by)
{
    const int32_t kept = count - abs(by);
    memmove(by > 0 ? cells : cells - by, by > 0 ? cells + by : cells, (size_t)kept * sizeof *cells);
    clear_cells(by > 0 ? cells + kept : cells, (size_t)abs(by));
}

void grid_scroll(const struct grid *grid, int32_t top, int32_t rows, int32_t by)
{
    shift_cells(grid_cell(grid, 0, top), rows * grid->columns, by * grid->columns);
}

void grid_slide(const struct grid *grid, int32_t row, int32_t by)
{
    shift_cells(grid_cell(grid, 0, row), grid->columns, by);
}

void grid_free(struct grid *grid)
{
    free(grid->cells);
    *grid = (struct grid){0};
}

void grid_print(const struct grid *grid, FILE *out)
{
    for (int32_t row = 0; row < grid->rows; row++) {
        const struct cell *cell = grid_cell(grid, 0, row);
        const struct cell *end = cell + grid->columns;
        while (end > cell && cell_is_blank(end - 1))
            end--;
        for (char utf8[CELL_UTF8_BYTES]; cell < end; cell++)
            fwrite(utf8, 1, cell_utf8(cell, utf8), out);
        fputc('\n', out);
    }
}
