/*
 * ncurses knows a colour on a background only as a numbered pair, and has too few numbers for 24
 * bits. So they are given out on first use, and taken back from colours that have left the screen.
 */
#ifndef KOMA_SCREEN_PAIRS_H
#define KOMA_SCREEN_PAIRS_H

#include "core/base/table.h"
#include "core/koma_draw.h"

struct pair_colors {
    koma_color color, background;
};

/* Zeroed, it is empty. */
struct pair_pool {
    ARRAY(struct pair_colors) by_number; /* from pair 1 */
    struct table by_colors;
    uint32_t first_free; /* in `by_number`; none before it is free */
};

/* Takes colours as reduce_style gives them. Gives 0, the default colours, if no pair is left. */
short pair_pool_find(struct pair_pool *pool, koma_color color, koma_color background);

/* How many more pairs it can give out. */
int32_t pair_pool_room(const struct pair_pool *pool);

/* Takes back the pairs that `newscr` does not show. Call it just after doupdate. */
void pair_pool_recycle(struct pair_pool *pool);

void pair_pool_free(struct pair_pool *pool);

#endif
