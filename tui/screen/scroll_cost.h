/* How much painting a shift would save. Pure: it only compares the frame on show with the next. */
#ifndef KOMA_SCREEN_SCROLL_COST_H
#define KOMA_SCREEN_SCROLL_COST_H

#include "core/base/cell.h"

/* The rows from `top` up to, but without, `bottom`. */
struct band {
    int32_t top, bottom;
};

/* The rows that are best scrolled up by `by.y`, given that each may then slide left by `by.x`.
 * Windows and the status line stay out of it. Empty if no scroll pays. */
struct band scroll_cost_best_band(const koma_grid *shown, const koma_grid *next, koma_vec by);

/* Whether sliding a row left by `by` saves more than the bytes that it costs. Never where that
 * would cut a wide character, since terminals disagree on what is then left. */
bool scroll_cost_favors_slide(const koma_grid *shown, const koma_grid *next, int32_t row,
                              int32_t by, int32_t cost_bytes);

#endif
