/*
 * Moves what the terminal shows as the camera moved, so that only the edges need painting. ncurses
 * finds neither sideways nor diagonal scrolls, and has no call to be told of one: so the same shift
 * is made in its two pictures of the terminal, `newscr` and `curscr`. A test holds the result
 * against an emulator.
 */
#ifndef KOMA_SCREEN_SHIFT_H
#define KOMA_SCREEN_SHIFT_H

#include "tui/screen/glyph.h"
#include "tui/screen/runs.h"
#include "tui/system/terminfo.h"

/* terminfo cannot say "the whole screen" without its size. */
#define MARGINS_RESET "\033[r"

struct shifter {
    const struct terminfo *terminfo;
    bool cropped;     /* the terminal is wider than the view */
    bool has_margins; /* the terminal's scrolling region is the view, between shifts */
    koma_grid *shown; /* as ncurses and the terminal have it; shifted along with them */
    struct palette *palette;
    cell_runs *runs; /* scratch space */
    struct buffer *out;
};

bool shift_can_scroll(const struct terminfo *terminfo);
bool shift_can_slide(const struct terminfo *terminfo);

/* Shifts the rows for which that pays. The cursor is at the top left, before and after. True if it
 * shifted any. */
bool shift_toward(const struct shifter *shifter, const koma_grid *next);

#endif
