/* Giving tiles the scene's ground colour, and varying that from place to place. */
#ifndef KOMA_DRAW_GROUND_H
#define KOMA_DRAW_GROUND_H

#include "core/draw/art_cache.h"

enum {
    MOTTLE_COLUMNS = 256,
    MOTTLE_ROWS = 64,
    MOTTLE_SHADES = 3,
};

/* Patches of darker, plain and lighter ground, which repeat. Zeroed, it is yet to be made. */
struct mottle {
    bool is_made;
    uint8_t shades[MOTTLE_ROWS][MOTTLE_COLUMNS];

    /* The last colour that was varied, and its shades. */
    koma_color color, colors[MOTTLE_SHADES];
    int32_t percent;
};

/* Puts `ground` under the cells that have no background. */
void ground_lay(struct tile_face *face, koma_color ground);

/* `tile` is its place in the pattern. */
void ground_vary(struct tile_face *face, struct mottle *mottle, koma_vec tile, int32_t percent);

#endif
