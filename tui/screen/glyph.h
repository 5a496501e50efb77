/* Cells as ncurses holds them. */
#ifndef KOMA_SCREEN_GLYPH_H
#define KOMA_SCREEN_GLYPH_H

#include <curses.h>

#include "core/base/buffer.h"
#include "core/base/cell.h"

struct palette {
    int32_t colors; /* 0, 8 or 16 */
    bool swaps;     /* the terminal cannot reverse colours */
    /* Given out on first use, since a terminal may have fewer pairs than there are styles. */
    short pairs[KOMA_COLOR_COUNT][KOMA_COLOR_COUNT];
    short pair_count;
};

/* Starts colour on the current screen. */
void palette_init(struct palette *palette);

cchar_t glyph_of(struct palette *palette, const koma_cell *cell);

/* Adds the bytes that change the terminal to a style, for text that is written beside ncurses.
 * Change back to the plain style before ncurses writes again. */
void glyph_add_style(struct palette *palette, koma_style style, struct buffer *out);

#endif
