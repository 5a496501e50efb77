/*
 * Fits RGB colours to what a terminal can show. A glyph and its ground are reduced together, so
 * that the glyph keeps its contrast. A style with no RGB in it is left as it is.
 */
#ifndef KOMA_SCREEN_REDUCE_H
#define KOMA_SCREEN_REDUCE_H

#include "core/base/color.h"
#include "tui/screen/depth.h"

enum {
    PALETTE_COLORS = 256,
    REDUCER_MEMO_BITS = 12,
    REDUCED_UNSEEN = 1 << 30, /* the emphasis of a glyph that was too faint to see: leave it out */
};

/* What the terminal has said of its default background. */
enum theme {
    THEME_UNKNOWN,
    THEME_DARK,
    THEME_LIGHT,
};

/* A colour in Oklab, where equal distances look about equally large. Lightness is from 0 to 1. */
struct shade {
    float lightness, chroma, a, b;
};

struct reducer {
    enum color_depth depth;
    enum theme theme;
    struct shade palette[PALETTE_COLORS]; /* worked out on first use */
    struct reduction {
        koma_style from, to;
    } memo[1 << REDUCER_MEMO_BITS];
};

static inline bool style_has_rgb(koma_style style)
{
    return color_is_rgb(style.color | style.background);
}

/* The reducer starts zeroed. */
void reducer_set(struct reducer *reducer, enum color_depth depth, enum theme theme);

/* A colour of the result may also be KOMA_COLOR_ANSI plus any number of the 256-colour palette. */
koma_style reduce_style(struct reducer *reducer, koma_style style);

/* The same for a ground alone. It does not depend on the glyph that stands on it. */
static inline koma_color reduce_ground(struct reducer *reducer, koma_color ground)
{
    return color_is_rgb(ground) ? reduce_style(reducer, (koma_style){ground, ground, 0}).background
                                : ground;
}

/* The RGB of any colour that reduce_style gives. */
struct rgb reduced_to_rgb(koma_color color, bool is_ground);

#endif
