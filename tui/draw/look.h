/* What the place that shows a frame can show. */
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

/* Both set the locale's LC_CTYPE, by which text is measured. */

/* Follows the user's locale and NO_COLOR. */
struct look look_for_terminal(void);

/* UTF-8 in colour, whatever the environment, so that output is the same for everyone. */
struct look look_for_file(void);

#endif
