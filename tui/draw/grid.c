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

void grid_clear(struct grid *grid)
{
    const struct cell *end = grid_cell(grid, 0, grid->rows);
    for (struct cell *cell = grid->cells; cell < end; cell++)
        *cell = (struct cell){.text = " ", .width = 1};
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
        while (end > cell && strncmp(end[-1].text, " ", CELL_TEXT_BYTES) == 0)
            end--;
        for (; cell < end; cell++)
            fwrite(cell->text, 1, strnlen(cell->text, CELL_TEXT_BYTES), out);
        fputc('\n', out);
    }
}
