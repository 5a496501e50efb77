/* How a character looks. The core stores styles for the frontend, and never reads them. */
#ifndef KOMA_MAP_STYLE_H
#define KOMA_MAP_STYLE_H

#include <stdint.h>

/* After the terminal's own colour come the sixteen ANSI colours, in their order. */
enum color {
    COLOR_DEFAULT,
    COLOR_ANSI,
    COLOR_ANSI_BRIGHT = COLOR_ANSI + 8,
    COLOR_COUNT = COLOR_ANSI + 16,
};

/* Add one to COLOR_ANSI or COLOR_ANSI_BRIGHT. */
enum hue {
    HUE_BLACK,
    HUE_RED,
    HUE_GREEN,
    HUE_YELLOW,
    HUE_BLUE,
    HUE_MAGENTA,
    HUE_CYAN,
    HUE_WHITE,
};

enum emphasis {
    EMPHASIS_BOLD = 1 << 0,
    EMPHASIS_DIM = 1 << 1,
    EMPHASIS_REVERSE = 1 << 2,
};

struct style {
    uint8_t color, background; /* each an enum color */
    uint8_t emphasis;
};

#endif
