/* Cells as ncurses holds them. */
#ifndef KOMA_SCREEN_GLYPH_H
#define KOMA_SCREEN_GLYPH_H

#include <curses.h>

#include "core/base/buffer.h"
#include "core/base/cell.h"
#include "tui/screen/pairs.h"
#include "tui/screen/reduce.h"

struct palette {
    enum color_depth depth; /* the most that ncurses takes; the reducer's may be less */
    bool swaps;             /* the terminal cannot reverse colours */
    struct reducer reducer;
    struct pair_pool pairs;
};

/* Starts colour on the current screen. The palette starts zeroed. */
void palette_init(struct palette *palette, enum color_depth depth);
void palette_free(struct palette *palette);

/* Whether so many more styles would each get a pair. */
bool palette_has_room(const struct palette *palette, int32_t styles);

cchar_t glyph_of(struct palette *palette, const koma_cell *cell);

/* Adds the bytes that change the terminal to a style, for text that is written beside ncurses.
 * Change back to the plain style before ncurses writes again. */
void glyph_add_style(struct palette *palette, koma_style style, struct buffer *out);

#endif
