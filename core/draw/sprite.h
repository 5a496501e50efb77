/* Choosing a sprite's picture, and drawing it with what goes with it. */
#ifndef KOMA_DRAW_SPRITE_H
#define KOMA_DRAW_SPRITE_H

#include "core/draw/cell_image.h"

/* `clock` picks among frames that take turns. */
static inline uint32_t sprite_picture(const struct art *art, uint32_t index, enum facing facing,
                                      enum pose pose, uint32_t clock)
{
    const struct sprite *sprite = &art->sprites.at[index];
    const uint32_t first = sprite->frames[facing][pose];
    if (sprite->period_ticks == 0)
        return first;
    return first + clock / sprite->period_ticks % (art->pictures.at[first].followers + 1);
}

/* One of its pictures, with its shadow. `corner` is the cell of the picture's top left. */
void sprite_draw(const struct sprite *sprite, const struct cell_image *image,
                 const struct canvas *canvas, koma_vec corner);

/* Blanks an area, as an opaque sprite does behind its characters. */
void sprite_hide(const struct sprite *sprite, const struct canvas *canvas, koma_area area);

#endif
