/* The stretches of a replay in which something happens, so that a fast replay can skip the rest:
 * the title, the ending, text as it types or is read, and a player who stands still. */
#ifndef KOMA_WATCH_HIGHLIGHTS_H
#define KOMA_WATCH_HIGHLIGHTS_H

#include "core/base/array.h"
#include "core/koma.h"

/* Zeroed, it is empty. */
struct highlights {
    ARRAY(bool) is_lively; /* for each quarter of a second, from `first_tick` */
    uint32_t first_tick;
    uint32_t lively_ticks;
    uint32_t end_tick;  /* the first of the ending that the replay closes with */
    koma_vec player_at; /* as of the tick last noted */
    koma_window window;
};

/* Call it for every tick, in order. False when memory runs out. */
bool highlights_note(struct highlights *highlights, const koma_world *world);

/* Where a replay gets to from `tick`, if it plays that many lively ticks and skips the others. */
uint32_t highlights_advance(const struct highlights *highlights, uint32_t tick, uint32_t ticks);

void highlights_free(struct highlights *highlights);

#endif
