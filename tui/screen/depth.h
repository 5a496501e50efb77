/* How many colours a terminal shows. */
#ifndef KOMA_SCREEN_DEPTH_H
#define KOMA_SCREEN_DEPTH_H

#include <stdint.h>

/* From fewest to most. */
enum color_depth {
    DEPTH_DETECT, /* in a definition: nobody has chosen one */
    DEPTH_NONE,
    DEPTH_8,
    DEPTH_16,
    DEPTH_256,
    DEPTH_TRUE, /* 24 bits */
};

static inline enum color_depth depth_min(enum color_depth a, enum color_depth b)
{
    return a < b ? a : b;
}

/* As koma_display_caps counts colours. */
static inline uint32_t depth_colors(enum color_depth depth)
{
    if (depth == DEPTH_TRUE)
        return 0;
    return depth == DEPTH_256 ? 256 : 16;
}

#endif
