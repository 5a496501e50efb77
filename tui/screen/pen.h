/*
 * Drops the colour codes that change nothing. ncurses resets the colours for every blank and after
 * every frame. Here a code is only noted, and goes out when something is drawn that would show it.
 * It also shortens moves of the cursor.
 */
#ifndef KOMA_SCREEN_PEN_H
#define KOMA_SCREEN_PEN_H

#include "core/base/buffer.h"

#define PEN_RESET "\033[m"

/* Terminfo strings that give the pen a colour by its number: an ANSI colour, one of the palette, or
 * KOMA_COLOR_RGB and 24 bits. No terminal knows them. ncurses would take five times as long to work
 * out the real code, only for the pen to read it back. */
#define PEN_SET_COLOR "\033[%p1%d{"
#define PEN_SET_BACKGROUND "\033[%p1%d}"

/* Stands for a line feed, which ncurses never moves by, lest the terminal add a return to it. */
#define PEN_DOWN "\v"

/* The numbers that SGR takes, or 0. A colour of the palette or in RGB has its own form: see pen.c.
 */
struct ink {
    uint32_t color, background;
    uint32_t bold, dim, reverse;
};

/* Zeroed, it fits a terminal that has just been sent PEN_RESET. */
struct pen {
    struct ink wanted; /* as ncurses last asked */
    struct ink loaded; /* as the terminal was last told */
    bool lost;         /* it met a code that it does not know, and since then copies every code */
};

/* Copies `bytes`, which hold whole sequences, without the codes that are not needed. */
void pen_copy(struct pen *pen, const char *bytes, size_t size, struct buffer *out);

#endif
