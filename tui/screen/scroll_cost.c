#include "tui/screen/scroll_cost.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/fixed.h"

enum {
    CELL_BYTES = 4, /* what a cell costs to paint, with its share of moves and colours */
    SCROLL_CELLS = 2,
    MARGINS_CELLS = 4,
    ROW_GAIN_MAX_CELLS = 12, /* enough to choose by, so the rest of a row need not be compared */
};

static int32_t count_unlike(const koma_cell *a, const koma_cell *b, int32_t count, int32_t most)
{
    if (memcmp(a, b, (size_t)count * sizeof *a) == 0)
        return 0;
    int32_t unlike = 0;
    for (int32_t i = 0; i < count && unlike < most; i++)
        unlike += memcmp(&a[i], &b[i], sizeof *a) != 0;
    return unlike;
}

static int32_t count_filled(const koma_cell *cells, int32_t count)
{
    int32_t filled = 0;
    for (int32_t i = 0; i < count; i++)
        filled += memcmp(&cells[i], &BLANK_CELL, sizeof *cells) != 0;
    return filled;
}

/* The cells to paint after `old` has slid left by `by`. It may stop counting at `most`. */
static int32_t cost_after_slide(const koma_cell *old, const koma_cell *new, int32_t columns,
                                int32_t by, int32_t most)
{
    const int32_t kept = columns - abs(by);
    if (by >= 0)
        return count_unlike(old + by, new, kept, most) + count_filled(new + kept, by);
    return count_unlike(old, new - by, kept, most) + count_filled(new, -by);
}

/* The same, if the row slides only where that is better. */
static int32_t cost_of_row(const koma_cell *old, const koma_cell *new, int32_t columns, int32_t by,
                           int32_t most)
{
    const int32_t slid = cost_after_slide(old, new, columns, by, most);
    return by == 0 ? slid : count_unlike(old, new, columns, slid);
}

/* The cells that a scroll would save in a row, as far as ROW_GAIN_MAX_CELLS either way. */
static int32_t gain_of_row(const koma_grid *shown, const koma_grid *next, int32_t row, koma_vec by)
{
    const int32_t columns = next->columns;
    const koma_cell *new = grid_cell(next, 0, row);
    const int32_t moved = cost_of_row(grid_cell(shown, 0, row + by.y), new, columns, by.x, columns);
    const int32_t left =
        cost_of_row(grid_cell(shown, 0, row), new, columns, by.x, moved + ROW_GAIN_MAX_CELLS);
    return clamp32(left - moved, -ROW_GAIN_MAX_CELLS, ROW_GAIN_MAX_CELLS);
}

struct band scroll_cost_best_band(const koma_grid *shown, const koma_grid *next, koma_vec by)
{
    /* Finds the run of rows that saves the most cells. Rows are visited in the order in which a
     * scroll fills them, so the band is that run and the `distance` rows after it, which the scroll
     * leaves blank. */
    const int32_t rows = next->rows;
    const int32_t distance = abs(by.y);
    struct band best = {0, 0};
    int32_t best_gain = MARGINS_CELLS + SCROLL_CELLS;
    int32_t start = 0;
    int32_t run_gain = 0;
    int32_t whole_gain = 0;
    for (int32_t i = 0; i + distance < rows; i++) {
        const int32_t row = by.y > 0 ? i : rows - 1 - i;
        const int32_t gain = gain_of_row(shown, next, row, by);
        whole_gain += gain;
        start = run_gain > 0 ? start : i;
        run_gain = (run_gain > 0 ? run_gain : 0) + gain;
        if (run_gain > best_gain) {
            best_gain = run_gain;
            best = (struct band){start, i + 1 + distance};
        }
    }
    if (whole_gain > SCROLL_CELLS && whole_gain + MARGINS_CELLS >= best_gain)
        return (struct band){0, rows};
    return by.y > 0 ? best : (struct band){rows - best.bottom, rows - best.top};
}

static bool holds_wide(const koma_cell *cells, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (cells[i].width != 1)
            return true;
    return false;
}

bool scroll_cost_favors_slide(const koma_grid *shown, const koma_grid *next, int32_t row,
                              int32_t by, int32_t cost_bytes)
{
    const int32_t columns = next->columns;
    const koma_cell *old = grid_cell(shown, 0, row);
    const koma_cell *new = grid_cell(next, 0, row);
    if (holds_wide(by > 0 ? old : old + columns + by, abs(by)))
        return false;
    const int32_t slid = cost_after_slide(old, new, columns, by, columns) + cost_bytes / CELL_BYTES;
    return count_unlike(old, new, columns, slid + 1) > slid;
}
