#include "core/draw/backdrop.h"

#include "core/base/color.h"
#include "core/base/random.h"
#include "core/draw/sprite.h"
#include "core/draw/viewpoint.h"
#include "core/state/looks.h"

enum {
    STAR_SPACING_COLUMNS = 28,
    /* The brightest stars come out when the sky's luma falls below this. */
    STARRY_LUMA = 88,
};

static koma_color sky_at(const koma_color stops[SKY_STOPS], int32_t row, int32_t rows,
                         int32_t bands)
{
    bands = min32(bands, rows);
    const int32_t depth = row * bands / rows * 2 * MIX_WHOLE / (bands - 1);
    return depth < MIX_WHOLE ? color_mix(stops[0], stops[1], depth)
                             : color_mix(stops[1], stops[2], depth - MIX_WHOLE);
}

/* They are fixed to the view, as things so far off are. */
static void draw_stars(const koma_painter *painter, int32_t row, koma_color sky)
{
    const int32_t darkness = STARRY_LUMA - rgb_luma(color_to_rgb(sky, true));
    const int32_t columns = darkness > 0 ? painter->canvas.grid->columns : 0;
    for (int32_t first = 0; first < columns; first += STAR_SPACING_COLUMNS) {
        uint32_t random = random_stream((uint64_t)row, (uint32_t)first);
        const int32_t column = first + random_between(&random, 0, STAR_SPACING_COLUMNS - 1);
        const int32_t faintness = random_between(&random, 0, STARRY_LUMA);
        if (faintness >= darkness)
            continue;
        const int32_t share = min32(MIX_WHOLE / 4 + 3 * (darkness - faintness), MIX_WHOLE);
        const koma_style style = {.color = color_mix(sky, KOMA_RGB(0xfff8e0), share),
                                  .emphasis = GLOW_COLOR};
        canvas_put_ascii(&painter->canvas, column, row, "*+....'."[min32(faintness / 5, 7)], style);
    }
}

/* The sky is a light of its own, so it glows. */
static void draw_sky(const koma_painter *painter, const koma_color stops[SKY_STOPS])
{
    const koma_grid *grid = painter->canvas.grid;
    for (int32_t row = 0; row < grid->rows; row++) {
        const koma_color sky = sky_at(stops, row, grid->rows, painter->detail.sky_bands);
        canvas_erase(&painter->canvas, (koma_area){0, row, grid->columns, 1},
                     (koma_style){.background = sky, .emphasis = GLOW_BACKGROUND});
        if (painter->sim->scene->looks.stars)
            draw_stars(painter, row, sky);
    }
}

/* Along one axis, in cells: where a backdrop's edge is in the view. */
static int64_t edge_of(const struct backdrop *backdrop, int32_t at, int32_t origin, int32_t view,
                       int32_t scene)
{
    const int32_t centred = (scene - view) / 2;
    return at - centred - divide_round((int64_t)(origin - centred) * backdrop->parallax, KOMA_UNIT);
}

/* The first of a repeating picture's places that shows. */
static int32_t first_repeat(int64_t edge, int32_t side)
{
    return (int32_t)((edge % side - side) % side);
}

static void draw_copy(const koma_painter *painter, const struct backdrop *backdrop,
                      const struct cell_image *image, koma_vec corner)
{
    const struct canvas *canvas = &painter->canvas;
    const struct sprite *sprite = &painter->map->art->sprites.at[backdrop->sprite];
    sprite_draw(sprite, image, canvas, corner);
    const int32_t last = cell_image_rows(image) - 1;
    const int32_t end =
        backdrop->extend && backdrop->repeat != REPEAT_BOTH ? canvas->grid->rows : 0;
    if (end > 0 && sprite->opaque && last >= 0 && cell_image_row_extent(image, last).columns == 0) {
        const int32_t top = corner.y + last;
        sprite_hide(sprite, canvas, (koma_area){corner.x, top, image->columns, end - top});
        return;
    }
    for (int32_t row = max32(corner.y + last + 1, 0); row < end; row++) {
        const struct canvas strip =
            canvas_within(canvas, (koma_area){0, row, canvas->grid->columns, 1});
        sprite_draw(sprite, image, &strip, (koma_vec){corner.x, row - last});
    }
}

static void draw_layer(const koma_painter *painter, const struct backdrop *backdrop)
{
    const koma_grid *grid = painter->canvas.grid;
    const struct scene *scene = painter->sim->scene;
    const koma_vec size =
        vec_add(painter->art_cache.sprite_sizes[backdrop->sprite], (koma_vec){backdrop->gap, 0});
    if (size.x == 0 || (!painter->detail.parallax && backdrop->parallax != KOMA_UNIT))
        return;
    const uint32_t picture = sprite_picture(painter->map->art, backdrop->sprite, FACING_DOWN,
                                            POSE_STAND, painter->stepped_clock);
    const int64_t x = edge_of(backdrop, divide_floor(backdrop->at.x, CELL_WIDTH), grid->origin.x,
                              grid->columns, scene->columns * TILE_COLUMNS) +
                      (int64_t)backdrop->drift * painter->stepped_clock / CELL_WIDTH;
    const int64_t y = edge_of(backdrop, divide_floor(backdrop->at.y, CELL_HEIGHT), grid->origin.y,
                              grid->rows, scene->rows * TILE_ROWS);

    const bool across = backdrop->repeat != REPEAT_NO;
    const bool down = backdrop->repeat == REPEAT_BOTH;
    const koma_vec first = {across ? first_repeat(x, size.x) : clamp32(x, -size.x, grid->columns),
                            down ? first_repeat(y, size.y) : clamp32(y, -size.y, grid->rows)};
    const koma_vec end = {across ? grid->columns : first.x + 1, down ? grid->rows : first.y + 1};
    for (koma_vec corner = first; corner.y < end.y; corner.y += size.y)
        for (corner.x = first.x; corner.x < end.x; corner.x += size.x)
            draw_copy(painter, backdrop, &painter->art_cache.images[picture], corner);
}

bool backdrop_draw(const koma_painter *painter)
{
    const struct scene_looks *looks = &painter->sim->scene->looks;
    koma_color stops[SKY_STOPS];
    for (uint32_t i = 0; i < SKY_STOPS; i++)
        stops[i] = looks_sky(painter->sim, i, painter->detail.sweep_ticks);
    if (stops[0] || looks->stars)
        draw_sky(painter, stops);
    else if (looks->backdrops.count > 0)
        canvas_clear(&painter->canvas);
    else
        return false;
    for (uint32_t i = 0; i < looks->backdrops.count; i++)
        draw_layer(painter, &painter->map->art->backdrops.at[looks->backdrops.first + i]);
    return true;
}
