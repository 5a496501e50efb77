#include "core/draw/shading.h"

#include "core/base/color.h"
#include "core/draw/light_map.h"
#include "core/draw/viewpoint.h"
#include "core/state/looks.h"
#include "core/state/scene.h"

/* With few colours, a cell is blank, dim or as drawn, by the strength of its light. */
enum {
    DIM_FROM = 24,
    LIT_FROM = 144,
};

enum {
    FADING_MAX = MIX_WHOLE * 3 / 4
};

static const struct cell_light FULL_LIGHT = {UINT8_MAX, UINT8_MAX, UINT8_MAX, FOG_CLEAR};

bool shading_prepare(koma_painter *painter)
{
    const struct sim *sim = painter->sim;
    const koma_color ambient = looks_ambient(sim, painter->detail.sweep_ticks);
    painter->ambient = ambient ? color_from_rgb(color_to_rgb(ambient, false)) : RGB_WHITE;
    painter->veil = effects_veil(sim, &painter->player->screen, &painter->detail);
    return painter->ambient != RGB_WHITE || painter->veil.share > 0 ||
           sim->scene->looks.fog_radius || painter->map->art->glows;
}

/* A wide character and the cell that it covers keep one style, and go blank together. */
static inline void restyle(koma_cell *cell, koma_style style, bool goes_blank)
{
    if (cell->width == 2)
        cell[1] = goes_blank ? cell_of(' ', style) : (koma_cell){.style = style};
    if (goes_blank)
        *cell = cell_of(' ', style);
    else
        cell->style = style;
}

/* ---- By colour ---- */

/* The last colour that was shaded. Most cells are like the one before. */
struct last_shade {
    koma_color color, shaded;
    struct cell_light light;
};

/* Halfway between its luma and its strongest part, so that a pure red or blue still counts. */
static int32_t strength_of(struct cell_light light)
{
    const int32_t luma = rgb_luma((struct rgb){light.red, light.green, light.blue});
    return (luma + max32(light.red, max32(light.green, light.blue))) / 2;
}

/* Memory is blue and has no other hue, so it cannot be taken for a lamp's light. */
static struct rgb as_remembered(struct rgb rgb, bool is_ground)
{
    const int32_t luma = rgb_luma(rgb) + (is_ground ? 0 : 96);
    return (struct rgb){luma * 56 >> 8, luma * 66 >> 8, luma * 112 >> 8};
}

/* Hues fade as light fails, as they do to the eye. So grass under a blue night is blue, where a
 * plain product would leave it a muddy green. */
static struct rgb as_lit(struct rgb rgb, struct cell_light light)
{
    const int32_t luma = rgb_luma(rgb);
    const int32_t fading = min32((UINT8_MAX - strength_of(light)) * 5 / 4, FADING_MAX);
    return (struct rgb){
        (rgb.red * MIX_WHOLE + (luma - rgb.red) * fading) * (light.red + 1) >> 16,
        (rgb.green * MIX_WHOLE + (luma - rgb.green) * fading) * (light.green + 1) >> 16,
        (rgb.blue * MIX_WHOLE + (luma - rgb.blue) * fading) * (light.blue + 1) >> 16};
}

static koma_color shade(const koma_painter *painter, koma_color color, bool is_ground,
                        struct cell_light light)
{
    const struct veil veil = painter->veil;
    const struct rgb rgb = color_to_rgb(color, is_ground);
    if (light.fog == FOG_UNSEEN) {
        color = RGB_BLACK;
    } else if (light.fog == FOG_REMEMBERED) {
        color = color_from_rgb(as_remembered(rgb, is_ground));
    } else if ((light.red & light.green & light.blue) != UINT8_MAX) {
        const struct rgb lit = as_lit(rgb, light);
        /* What is in sight is never darker than its memory would be. */
        const struct rgb least =
            painter->sim->scene->looks.fog_radius ? as_remembered(rgb, is_ground) : lit;
        color = color_from_rgb((struct rgb){
            max32(lit.red, least.red), max32(lit.green, least.green), max32(lit.blue, least.blue)});
    }
    if (veil.share == 0)
        return color;
    return color_mix(color_from_rgb(color_to_rgb(color, is_ground)), veil.color, veil.share);
}

static inline koma_color shade_again(struct last_shade *last, koma_color color, bool is_ground,
                                     struct cell_light light, const koma_painter *painter)
{
    if (color != last->color || memcmp(&light, &last->light, sizeof light) != 0)
        *last = (struct last_shade){color, shade(painter, color, is_ground, light), light};
    return last->shaded;
}

static void shade_by_color(const koma_painter *painter)
{
    const koma_grid *grid = painter->canvas.grid;
    struct last_shade last_ground = {.color = NONE};
    struct last_shade last_ink = {.color = NONE};
    for (uint32_t i = 0; i < painter->light_map.count; i++) {
        koma_cell *cell = &grid->cells[i];
        const struct cell_light light = painter->light_map.at[i];
        const uint32_t emphasis = cell->style.emphasis;
        const uint32_t glow = light.fog == FOG_CLEAR ? emphasis : 0;
        const koma_color ground = shade_again(&last_ground, cell->style.background, true,
                                              glow & GLOW_BACKGROUND ? FULL_LIGHT : light, painter);
        if (cell_is_blank(cell) && !(emphasis & KOMA_REVERSE)) {
            cell->style = (koma_style){.background = ground};
            continue;
        }
        const koma_color ink = shade_again(&last_ink, cell->style.color, false,
                                           glow & GLOW_COLOR ? FULL_LIGHT : light, painter);
        i += cell->width == 2;
        if (ink == ground && color_is_rgb(ink))
            restyle(cell, (koma_style){.background = ground}, true);
        else
            restyle(cell, (koma_style){ink, ground, emphasis & ~(uint32_t)GLOW_BITS}, false);
    }
}

/* ---- By dimming and blanking ---- */

enum brightness {
    BRIGHTNESS_DARK,
    BRIGHTNESS_DIM,
    BRIGHTNESS_LIT,
};

static enum brightness brightness_of(struct cell_light light, struct veil veil)
{
    int32_t strength = strength_of(light);
    if (!veil.is_flash)
        strength = strength * (MIX_WHOLE - veil.share) / MIX_WHOLE;
    if (strength < DIM_FROM)
        return BRIGHTNESS_DARK;
    return strength < LIT_FROM ? BRIGHTNESS_DIM : BRIGHTNESS_LIT;
}

/* Memory keeps walls and landmarks, and drops plain floor. So it differs from sight by its
 * characters too, for terminals that ignore dim. */
static bool is_plain_floor(const koma_painter *painter, koma_vec at)
{
    const uint8_t symbol = light_map_symbol(painter, tile_of(at));
    return painter->map->tile_flags[symbol] == TILE_DEFINED &&
           !painter->map->art->tiles[symbol].opaque &&
           !(painter->map->art->tiles[symbol].style.emphasis & (GLOW_COLOR | KOMA_BOLD));
}

static void shade_cell_by_glyph(const koma_painter *painter, koma_cell *cell, koma_vec place,
                                struct cell_light light, bool dotted)
{
    const koma_vec at = {place.x * CELL_WIDTH, place.y * CELL_HEIGHT};
    const bool colored = !painter->caps.colorless;
    const bool clear = light.fog == FOG_CLEAR;
    koma_style style = cell->style;
    enum brightness ground = brightness_of(
        clear && (style.emphasis & GLOW_BACKGROUND) ? FULL_LIGHT : light, painter->veil);
    enum brightness ink =
        brightness_of(clear && (style.emphasis & GLOW_COLOR) ? FULL_LIGHT : light, painter->veil);
    style.emphasis &= ~(uint32_t)GLOW_BITS;
    if (!clear) {
        const bool shows = light.fog == FOG_REMEMBERED && !is_plain_floor(painter, at) &&
                           brightness_of(FULL_LIGHT, painter->veil) != BRIGHTNESS_DARK;
        ground = BRIGHTNESS_DARK;
        ink = shows ? BRIGHTNESS_DIM : BRIGHTNESS_DARK;
        style.color = colored ? KOMA_COLOR_BRIGHT_BLUE : KOMA_COLOR_DEFAULT;
    } else if (ground == BRIGHTNESS_LIT && dotted && cell_is_blank(cell) &&
               place.x % TILE_COLUMNS == 1 && place.y % TILE_ROWS == 0) {
        /* A dot in each tile shows how far a light reaches over bare ground. */
        cell->text[0] = '.';
        style.color = colored ? color_against(style.background) : KOMA_COLOR_DEFAULT;
    }
    if (colored && ground != BRIGHTNESS_LIT) {
        style.background = KOMA_COLOR_BLACK;
        if (clear && (!style.color || rgb_luma(color_to_rgb(style.color, false)) < 48))
            style.color = KOMA_COLOR_WHITE;
    }
    if (ink == BRIGHTNESS_DIM)
        style.emphasis = KOMA_DIM;
    if (painter->veil.is_flash)
        style.emphasis ^= KOMA_REVERSE;
    const bool blank =
        ink == BRIGHTNESS_DARK || (cell_is_blank(cell) && !(style.emphasis & KOMA_REVERSE));
    restyle(cell, blank ? (koma_style){.background = style.background} : style, blank);
}

static void shade_by_glyph(const koma_painter *painter)
{
    const koma_grid *grid = painter->canvas.grid;
    const bool dotted =
        painter->sim->scene->looks.fog_radius || strength_of(light_of(painter->ambient)) < LIT_FROM;
    for (int32_t row = 0; row < grid->rows; row++) {
        const struct cell_light *lights =
            painter->light_map.at + (size_t)row * (size_t)grid->columns;
        for (int32_t column = 0; column < grid->columns;) {
            koma_cell *cell = grid_cell(grid, column, row);
            const int32_t width = max32(cell->width, 1);
            shade_cell_by_glyph(painter, cell, vec_add(grid->origin, (koma_vec){column, row}),
                                lights[column], dotted);
            column += width;
        }
    }
}

/* The light map and the tiles have been digested already. */
static void digest_shading(const koma_painter *painter)
{
    const struct veil veil = painter->veil;
    digest_add_pair(painter->canvas.digest, painter->ambient, (uint32_t)veil.share);
    digest_add_pair(painter->canvas.digest, veil.color, veil.is_flash);
}

void shading_apply(koma_painter *painter)
{
    if (!light_map_fill(painter, painter->ambient))
        painter->out_of_memory = true;
    else if (canvas_digests(&painter->canvas, PAINT_SHADE, painter->canvas.clip))
        digest_shading(painter);
    else if (painter->detail.tints)
        shade_by_color(painter);
    else
        shade_by_glyph(painter);
}
