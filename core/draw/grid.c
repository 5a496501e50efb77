#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "core/base/buffer.h"
#include "core/base/fixed.h"
#include "core/draw/text.h"
#include "core/draw/viewpoint.h"
#include "core/world/world.h"

size_t koma_cell_text(const koma_cell *cell, char utf8[KOMA_CELL_TEXT_BYTES])
{
    int32_t codes[CELL_CODES_MAX];
    const size_t count = cell_codes(cell, codes);
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += (size_t)utf8proc_encode_char(codes[i], (uint8_t *)utf8 + size);
    utf8[size] = '\0';
    return size;
}

bool koma_grid_resize(koma_grid *grid, int32_t columns, int32_t rows)
{
    if (min32(columns, rows) < 0 || max32(columns, rows) > KOMA_VIEW_MAX)
        return false;
    /* One to spare, because calloc may refuse a size of zero. */
    koma_cell *cells = calloc((size_t)columns * (size_t)rows + 1, sizeof *cells);
    if (!cells)
        return false;
    free(grid->cells);
    *grid = (koma_grid){.columns = columns, .rows = rows};
    grid->cells = cells;
    grid_clear(grid);
    return true;
}

bool koma_grid_fit(koma_grid *grid, const koma_world *world)
{
    const koma_vec size = viewpoint_size(world_player(world));
    return grid_match_size(grid, &(koma_grid){.columns = size.x, .rows = size.y});
}

void koma_grid_free(koma_grid *grid)
{
    free(grid->cells);
    *grid = (koma_grid){0};
}

bool koma_grid_write(koma_grid *grid, koma_display_caps caps, int32_t column, int32_t row,
                     const char *text, koma_style style)
{
    const struct canvas canvas = canvas_of(grid, caps);
    struct text line = {0};
    text_set_caps(&line, caps);
    text_set(&line, text, style);
    if (column < grid->columns)
        text_draw(&line, text_whole(&line), &canvas, column, row);
    const bool written = !line.out_of_memory;
    text_free(&line);
    return written;
}

char *koma_grid_text(const koma_grid *grid)
{
    struct buffer text = {0};
    for (int32_t row = 0; row < grid->rows; row++) {
        const koma_cell *cell = grid_cell(grid, 0, row);
        const koma_cell *end = cell + grid->columns;
        while (end > cell && cell_is_blank(end - 1))
            end--;
        for (char utf8[KOMA_CELL_TEXT_BYTES]; cell < end; cell++)
            buffer_add(&text, utf8, koma_cell_text(cell, utf8));
        buffer_text(&text, "\n");
    }
    buffer_add(&text, "", 1);
    if (!text.failed)
        return text.bytes.at;
    buffer_free(&text);
    return NULL;
}
