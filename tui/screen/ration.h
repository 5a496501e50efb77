/*
 * A frame that repaints a whole view can hold a slow link for seconds. So each frame gets a ration
 * of bytes, and the rows that do not fit wait for the next. The picture then fills in from its
 * middle, where the player is, while play goes on.
 */
#ifndef KOMA_SCREEN_RATION_H
#define KOMA_SCREEN_RATION_H

#include "tui/screen/depth.h"
#include "tui/screen/runs.h"

/* In bytes, by an estimate: what a frame painted, and what it left for later ones. */
struct portion {
    int64_t painted, left;
};

/* It starts zeroed. */
struct ration {
    int32_t next_row;         /* where the search for a row that waits goes on */
    ARRAY(int32_t) row_bytes; /* scratch space */
};

/* Takes whole rows out of `runs`, until the rest cost about `bytes`. Some row always stays, and
 * none waits for ever. When memory runs out they all stay. */
struct portion ration_runs(struct ration *ration, cell_runs *runs, const koma_grid *grid,
                           enum color_depth depth, int64_t bytes);

#endif
