#include "tui/screen/ration.h"

#include <string.h>

#include "core/base/cell.h"

enum {
    MOVE_BYTES = 6,
};

static int32_t color_bytes(enum color_depth depth)
{
    return depth == DEPTH_TRUE ? 18 : depth == DEPTH_256 ? 10 : 5;
}

/* Runs on one ground are painted together, so only the colours of glyphs count. */
static int32_t run_bytes(struct cell_run run, const koma_grid *grid, enum color_depth depth,
                         koma_color *ink)
{
    const koma_cell *cells = grid_cell(grid, run.column, run.row);
    int32_t bytes = MOVE_BYTES + run.columns;
    for (int32_t i = 0; i < run.columns; i++) {
        if (cell_is_blank(&cells[i]) || cells[i].style.color == *ink)
            continue;
        *ink = cells[i].style.color;
        bytes += color_bytes(depth);
    }
    return bytes;
}

static void grant(struct portion *portion, int32_t *row_bytes)
{
    portion->painted += *row_bytes;
    portion->left -= *row_bytes;
    *row_bytes = 0;
}

/* Zeroes the cost of each row that is to be painted. */
static void choose_rows(struct ration *ration, struct portion *portion, int64_t bytes)
{
    int32_t *row_bytes = ration->row_bytes.at;
    const int32_t rows = (int32_t)ration->row_bytes.count;
    /* Rows with small changes are those that are up to date, so they are kept so. */
    for (int32_t row = 0; row < rows; row++)
        if (row_bytes[row] <= bytes / rows)
            grant(portion, &row_bytes[row]);

    /* The rest take turns at one place, in case the middle never leaves them any. */
    int32_t turn = ration->next_row % rows;
    while (portion->left > 0 && row_bytes[turn] == 0)
        turn = (turn + 1) % rows;
    grant(portion, &row_bytes[turn]);
    ration->next_row = turn + 1;

    for (int32_t i = 0; i < rows; i++) {
        const int32_t row = rows / 2 + (i % 2 ? -(i + 1) / 2 : i / 2);
        if (portion->painted + row_bytes[row] / 2 > bytes)
            break;
        grant(portion, &row_bytes[row]);
    }
}

struct portion ration_runs(struct ration *ration, cell_runs *runs, const koma_grid *grid,
                           enum color_depth depth, int64_t bytes)
{
    if (runs->count == 0 || !ARRAY_RESIZE(&ration->row_bytes, (size_t)grid->rows))
        return (struct portion){0};
    int32_t *row_bytes = ration->row_bytes.at;
    memset(row_bytes, 0, (size_t)grid->rows * sizeof *row_bytes);
    int64_t wanted = 0;
    koma_color ink = KOMA_COLOR_DEFAULT;
    for (uint32_t i = 0; i < runs->count; i++) {
        const int32_t cost = run_bytes(runs->at[i], grid, depth, &ink);
        row_bytes[runs->at[i].row] += cost;
        wanted += cost;
    }
    if (wanted <= bytes) {
        ration->next_row = 0;
        return (struct portion){.painted = wanted};
    }

    struct portion portion = {.left = wanted};
    choose_rows(ration, &portion, bytes);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < runs->count; i++)
        if (row_bytes[runs->at[i].row] == 0)
            runs->at[kept++] = runs->at[i];
    runs->count = kept;
    return portion;
}
