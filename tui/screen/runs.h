/*
 * Parts of rows that are to be painted or slid. The code for a background is longer than a move of
 * the cursor, so all that lie on one background are done together.
 */
#ifndef KOMA_SCREEN_RUNS_H
#define KOMA_SCREEN_RUNS_H

#include "core/base/array.h"
#include "core/koma_draw.h"

struct cell_run {
    int32_t column, row, columns;
    koma_color ground; /* as the terminal gets it, or the default for a run that needs no group */
};

typedef ARRAY(struct cell_run) cell_runs;

/* Orders them by ground. Within one, rows go as `downward` says, and columns from the left. */
void cell_runs_group(cell_runs *runs, bool downward);

#endif
