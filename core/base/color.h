/* Working on the colours of koma_draw.h. */
#ifndef KOMA_BASE_COLOR_H
#define KOMA_BASE_COLOR_H

#include "core/koma_draw.h"

enum {
    RGB_BLACK = KOMA_COLOR_RGB,
    RGB_WHITE = KOMA_COLOR_RGB | 0xffffff,
    MIX_WHOLE = 256,
};

/* Red, green and blue in sRGB, each from 0 to 255. */
struct rgb {
    int32_t red, green, blue;
};

static inline bool color_is_rgb(koma_color color)
{
    return color >= KOMA_COLOR_RGB;
}

static inline koma_color color_from_rgb(struct rgb rgb)
{
    return KOMA_RGB((uint32_t)rgb.red << 16 | (uint32_t)rgb.green << 8 | (uint32_t)rgb.blue);
}

/* A terminal chooses its own sixteen colours and its default, so for those this gives what a
 * typical dark one shows. The default is its background or its text, as `is_ground` says. */
static inline struct rgb color_to_rgb(koma_color color, bool is_ground)
{
    static const uint32_t TYPICAL[KOMA_COLOR_COUNT] = {
        0xd0d0d0, 0x000000, 0xc82828, 0x20a820, 0xc0a818, 0x2850d0, 0xb030b8, 0x10a8b0, 0xd0d0d0,
        0x707070, 0xff5050, 0x50f050, 0xffff48, 0x5c88ff, 0xff58ff, 0x48f8f8, 0xffffff,
    };
    if (!color_is_rgb(color))
        color = TYPICAL[color == KOMA_COLOR_DEFAULT && is_ground ? KOMA_COLOR_BLACK : color];
    return (struct rgb){(int32_t)(color >> 16 & 0xff), (int32_t)(color >> 8 & 0xff),
                        (int32_t)(color & 0xff)};
}

/* From `from`, with a `share` of 0, to `to`, with one of MIX_WHOLE. Defaults count as backgrounds.
 */
static inline koma_color color_mix(koma_color from, koma_color to, int32_t share)
{
    const struct rgb a = color_to_rgb(from, true);
    const struct rgb b = color_to_rgb(to, true);
    return color_from_rgb((struct rgb){a.red + (b.red - a.red) * share / MIX_WHOLE,
                                       a.green + (b.green - a.green) * share / MIX_WHOLE,
                                       a.blue + (b.blue - a.blue) * share / MIX_WHOLE});
}

/* How light it looks, roughly, from 0 to 255. */
static inline int32_t rgb_luma(struct rgb rgb)
{
    return (54 * rgb.red + 183 * rgb.green + 19 * rgb.blue) >> 8;
}

#endif
