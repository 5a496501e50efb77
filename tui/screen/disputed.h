/*
 * Disputed cells: those whose width ncurses, the terminal and the grid may not agree on. A thumb
 * with a skin tone is one. It has two columns in the grid and in kitty, but four in ncurses and in
 * xterm, and whatever followed it on its row would land in the wrong place.
 *
 * So ncurses is given placeholders for such a cell, and its text is written over them afterwards,
 * at an absolute position. The cells that it may have spilled onto are then written again.
 */
#ifndef KOMA_SCREEN_DISPUTED_H
#define KOMA_SCREEN_DISPUTED_H

#include "tui/screen/glyph.h"
#include "tui/system/terminfo.h"

enum {
    /* More than any cell's text can take in any terminal. */
    SPILL_MAX_COLUMNS = 2 * KOMA_CELL_STORED_BYTES,
};

struct overwriter {
    const struct terminfo *terminfo;
    struct palette *palette;
    /* tmux or screen passes the text on to another terminal, which may measure it differently. */
    bool multiplexed;
    bool last_cell_scrolls; /* so the bottom right cell must not be written */
    struct buffer *out;
};

/* Takes a cell that is not ASCII. */
bool disputed_cell(const koma_cell *cell);

/* What ncurses holds in each column of a disputed cell. It looks blank. */
koma_cell disputed_placeholder(koma_style style);

/* Writes the disputed cells in part of a row, over what ncurses has painted there. Where a cell
 * could spill past the grid's right edge, only its first character is written. The cursor may be
 * anywhere. True if it wrote any, which leaves the cursor at an unknown place. */
bool disputed_overwrite(const struct overwriter *writer, const koma_grid *grid, koma_area run);

#endif
