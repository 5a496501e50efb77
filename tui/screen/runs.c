#include "tui/screen/runs.h"

#include <stdlib.h>

static int compare(const struct cell_run *a, const struct cell_run *b, int32_t row_order)
{
    if (a->ground != b->ground)
        return a->ground < b->ground ? -1 : 1;
    return a->row != b->row ? (a->row - b->row) * row_order : a->column - b->column;
}

static int compare_downward(const void *a, const void *b)
{
    return compare(a, b, 1);
}

static int compare_upward(const void *a, const void *b)
{
    return compare(a, b, -1);
}

void cell_runs_group(cell_runs *runs, bool downward)
{
    if (runs->count > 1)
        qsort(runs->at, runs->count, sizeof *runs->at,
              downward ? compare_downward : compare_upward);
}
