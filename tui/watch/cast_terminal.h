/* The terminal that an asciicast is written for. */
#ifndef KOMA_WATCH_CAST_TERMINAL_H
#define KOMA_WATCH_CAST_TERMINAL_H

#include "tui/screen/screen.h"

/* Opens a screen for a terminfo entry that is built in, so that a cast is the same whatever TERM
 * says and whichever entries are installed. NULL on failure. */
struct screen *cast_terminal_open(enum color_depth depth, koma_error *error);

#endif
