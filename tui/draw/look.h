/* What the terminal or file that a frame is drawn for can show. */
#ifndef KOMA_DRAW_LOOK_H
#define KOMA_DRAW_LOOK_H

#include <stdbool.h>

struct look {
    bool ascii;     /* every cell holds one ASCII character */
    bool colorless; /* every cell has the default colours; emphasis stands in where it matters */
    /* Characters of ambiguous width, such as box lines, take two columns. A terminal may tell
     * this late, so it can change between frames. */
    bool wide_ambiguous;
};

/* UTF-8 in colour, so that output is the same for everyone. */
static inline struct look look_for_file(void)
{
    return (struct look){0};
}

#endif
