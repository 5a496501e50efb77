#include "core/draw/sprite.h"

#include "core/base/color.h"

enum {
    SHADOW_SHARE = MIX_WHOLE / 5
};

static const koma_style SHADOW_STYLE = {.color = KOMA_COLOR_BRIGHT_BLACK};

/* The part of one row of a picture that lies between its outermost characters, within the clip. */
static koma_area row_within(const struct cell_image *image, const struct canvas *canvas,
                            koma_vec corner, int32_t row)
{
    const koma_area whole = {corner.x, corner.y + row, image->columns, 1};
    if (area_is_empty(area_intersect(canvas->clip, whole)))
        return (koma_area){0};
    const koma_area ink = cell_image_row_extent(image, row);
    return area_intersect(canvas->clip,
                          (koma_area){corner.x + ink.column, whole.row, ink.columns, 1});
}

/* Just under the picture's lowest row, and as wide as that row. It darkens ground that has a colour
 * to darken, and is a grey line elsewhere. */
static void draw_shadow(const struct cell_image *image, const struct canvas *canvas,
                        koma_vec corner)
{
    const koma_area area =
        row_within(image, canvas, (koma_vec){corner.x, corner.y + 1}, cell_image_rows(image) - 1);
    koma_cell line = canvas_symbol(canvas, "¯", '-');
    line.style = SHADOW_STYLE;
    for (int32_t column = area.column; column < area.column + area.columns; column++) {
        koma_cell *cell = grid_cell(canvas->grid, column, area.row);
        if (!color_is_rgb(cell->style.background) || canvas->caps.colors == 16)
            canvas_put(canvas, column, area.row, &line);
        else if (cell->width == 1)
            cell->style.background = color_mix(cell->style.background, RGB_BLACK, SHADOW_SHARE);
    }
}

void sprite_hide(const struct sprite *sprite, const struct canvas *canvas, koma_area area)
{
    area = area_intersect(canvas->clip, area);
    if (sprite->style.background) {
        canvas_erase(canvas, area, sprite->style);
        return;
    }
    for (int32_t row = area.row; row < area.row + area.rows; row++)
        for (int32_t column = area.column; column < area.column + area.columns; column++)
            canvas_put_ascii(canvas, column, row, ' ', (koma_style){0});
}

static void hide_behind(const struct sprite *sprite, const struct cell_image *image,
                        const struct canvas *canvas, koma_vec corner)
{
    const koma_area seen = area_intersect(
        canvas->clip, (koma_area){corner.x, corner.y, image->columns, cell_image_rows(image)});
    for (int32_t row = seen.row; row < seen.row + seen.rows; row++)
        sprite_hide(sprite, canvas, row_within(image, canvas, corner, row - corner.y));
}

void sprite_draw(const struct sprite *sprite, const struct cell_image *image,
                 const struct canvas *canvas, koma_vec corner)
{
    if (cell_image_digests(image, canvas, PAINT_SPRITE, corner)) {
        digest_add_address(canvas->digest, sprite);
        return;
    }
    if (sprite->shadow && cell_image_rows(image) > 0)
        draw_shadow(image, canvas, corner);
    if (sprite->opaque)
        hide_behind(sprite, image, canvas, corner);
    cell_image_draw(image, canvas, corner.x, corner.y);
}
