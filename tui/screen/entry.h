/*
 * Starts ncurses for a terminal. Its terminfo entry seldom has 24-bit colour, and ncurses refuses
 * what the entry lacks. So where there are 256 colours, ncurses gets a copy that takes RGB as well.
 */
#ifndef KOMA_SCREEN_ENTRY_H
#define KOMA_SCREEN_ENTRY_H

#include <curses.h>

#include "tui/screen/depth.h"
#include "tui/system/terminfo.h"

struct entry {
    const char *name;
    struct terminfo terminfo;
    enum color_depth own_depth; /* as the terminal's own entry says */
    enum color_depth depth;     /* that, or as it was chosen */
    bool is_copied;             /* so ncurses takes RGB, and never scrolls by itself */
    SCREEN *curses;
    struct term *own; /* holds the strings of `terminfo` */
};

/* An unknown name, or NULL, is taken for an xterm. Close the entry whatever this returns. */
bool entry_open(struct entry *entry, const char *name, enum color_depth depth, FILE *out,
                koma_error *error);
void entry_close(struct entry *entry);

#endif
