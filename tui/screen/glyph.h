/* Cells as ncurses holds them. */
#ifndef KOMA_SCREEN_GLYPH_H
#define KOMA_SCREEN_GLYPH_H

#include <curses.h>

#include "tui/draw/grid.h"

struct palette {
    int32_t colors; /* 0, 8 or 16 */
    bool swaps;     /* the terminal cannot reverse colours */
    /* Given out on first use, since a terminal may have fewer pairs than there are styles. */
    short pairs[COLOR_COUNT][COLOR_COUNT];
    short pair_count;
};

/* Starts colour on the current screen. */
void palette_init(struct palette *palette);

cchar_t glyph_of(struct palette *palette, const struct cell *cell);

#endif
