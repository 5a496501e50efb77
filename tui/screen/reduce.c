#include "tui/screen/reduce.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "core/base/array.h"

enum {
    ANSI_COLORS = KOMA_COLOR_COUNT - KOMA_COLOR_ANSI,
    FIRST_GREY = 232,
};

/* Distances in Oklab. */
static const float UNSEEN = 0.015F;     /* a glyph this near its ground is not meant to show */
static const float TINTED = 0.035F;     /* a colour with less chroma passes for grey */
static const float READABLE = 0.3F;     /* contrast enough for any text */
static const float ANSI_CHROMA = 0.17F; /* about that of the ANSI hues */

/* ---- Oklab, as Björn Ottosson defines it ---- */

static float linear(int32_t channel)
{
    const float value = (float)channel / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static struct shade shade_of(struct rgb rgb)
{
    const float red = linear(rgb.red);
    const float green = linear(rgb.green);
    const float blue = linear(rgb.blue);
    const float l = cbrtf(0.412221F * red + 0.536333F * green + 0.051446F * blue);
    const float m = cbrtf(0.211903F * red + 0.680700F * green + 0.107397F * blue);
    const float s = cbrtf(0.088302F * red + 0.281719F * green + 0.629979F * blue);
    const float a = 1.977998F * l - 2.428592F * m + 0.450594F * s;
    const float b = 0.025904F * l + 0.782772F * m - 0.808676F * s;
    return (struct shade){0.210454F * l + 0.793618F * m - 0.004072F * s, hypotf(a, b), a, b};
}

static struct shade with_chroma(struct shade shade, float chroma)
{
    const float scale = chroma > 0 ? chroma / shade.chroma : 0;
    return (struct shade){shade.lightness, chroma, shade.a * scale, shade.b * scale};
}

/* Thin strokes are told from their ground by lightness far more than by hue. */
static float contrast(struct shade glyph, struct shade ground)
{
    const float lightness = glyph.lightness - ground.lightness;
    const float a = glyph.a - ground.a;
    const float b = glyph.b - ground.b;
    return sqrtf(lightness * lightness + (a * a + b * b) / 4);
}

/* From red through brown to olive. */
static bool is_warm(struct shade shade)
{
    return shade.b > 0 && shade.a > -shade.b / 2;
}

/* What each kind of error costs, beside a loss of chroma, when one colour stands in for another. */
struct error_costs {
    float hue;
    float greying; /* a tint turns grey, or a grey is tinted */
    float glare;   /* a gain in chroma */
};

/* The palette has few dark or pale tints, so by plain distance most of those would turn grey or
 * take another hue. Thin strokes look duller than they are, so a glyph rather takes a louder
 * colour. Grass and sky bear that too, but earth and wood would turn to mustard. */
static const struct error_costs GLYPH_COSTS = {.hue = 4, .greying = 7, .glare = 1};
static const struct error_costs COOL_GROUND_COSTS = {.hue = 4, .greying = 4.5F, .glare = 1};
static const struct error_costs WARM_GROUND_COSTS = {.hue = 6, .greying = 4.5F, .glare = 3.5F};

static float misfit(struct shade wanted, struct shade offered, const struct error_costs *costs)
{
    const float lightness = offered.lightness - wanted.lightness;
    const float chroma = offered.chroma - wanted.chroma;
    const float hue =
        2 * (wanted.chroma * offered.chroma - wanted.a * offered.a - wanted.b * offered.b);
    const bool either_grey = fminf(wanted.chroma, offered.chroma) < UNSEEN;
    const float chroma_cost = either_grey ? costs->greying : chroma > 0 ? costs->glare : 1;
    return 1.5F * lightness * lightness + chroma_cost * chroma * chroma + costs->hue * hue;
}

/* ---- The terminal's colours ---- */

struct rgb reduced_to_rgb(koma_color color, bool is_ground)
{
    static const int32_t LEVELS[] = {0, 95, 135, 175, 215, 255};
    if (color < KOMA_COLOR_COUNT || color_is_rgb(color))
        return color_to_rgb(color, is_ground);
    const int32_t number = (int32_t)color - KOMA_COLOR_ANSI;
    const int32_t grey = 8 + 10 * (number - FIRST_GREY);
    const int32_t cube = number - ANSI_COLORS;
    return number >= FIRST_GREY
               ? (struct rgb){grey, grey, grey}
               : (struct rgb){LEVELS[cube / 36], LEVELS[cube / 6 % 6], LEVELS[cube % 6]};
}

static struct shade shade_on(const struct reducer *reducer, koma_color color, bool is_ground)
{
    if (color == KOMA_COLOR_DEFAULT && reducer->theme == THEME_LIGHT)
        color = is_ground ? KOMA_COLOR_BRIGHT_WHITE : KOMA_COLOR_BLACK;
    return shade_of(reduced_to_rgb(color, is_ground));
}

/* The best stand-in that has at least `least` contrast with a ground. Users change the first
 * sixteen colours, so those are left out where there are 256. */
static koma_color best_fit(const struct reducer *reducer, const struct error_costs *costs,
                           struct shade wanted, struct shade ground, float least)
{
    const bool many = reducer->depth >= DEPTH_256;
    koma_color best = KOMA_COLOR_DEFAULT;
    float best_misfit = INFINITY;
    for (uint32_t i = many ? ANSI_COLORS : 0; i < (many ? PALETTE_COLORS : ANSI_COLORS); i++) {
        const float cost = misfit(wanted, reducer->palette[i], costs);
        /* With eight colours, bright black is plain black on many terminals. */
        const bool exists =
            reducer->depth != DEPTH_8 || KOMA_COLOR_ANSI + i != KOMA_COLOR_BRIGHT_BLACK;
        if (cost < best_misfit && exists && contrast(reducer->palette[i], ground) >= least) {
            best = KOMA_COLOR_ANSI + i;
            best_misfit = cost;
        }
    }
    return best;
}

/* ---- Grounds ---- */

/* The ANSI hues are loud, so only a vivid ground gets one; but their blue is quiet enough for
 * water and sky. Other grounds go black, grey or white, and leave the hue to their glyphs. */
static koma_color ansi_ground(const struct reducer *reducer, struct shade ground)
{
    const bool has_bright = reducer->depth == DEPTH_16;
    if (ground.chroma > 0.15F && ground.lightness > 0.4F) {
        const koma_color hue =
            best_fit(reducer, &GLYPH_COSTS, with_chroma(ground, ANSI_CHROMA), ground, 0);
        return KOMA_COLOR_ANSI + (hue - KOMA_COLOR_ANSI) % (ANSI_COLORS / 2);
    }
    if (ground.lightness - ground.chroma > 0.8F)
        return ground.lightness > 0.92F && has_bright ? KOMA_COLOR_BRIGHT_WHITE : KOMA_COLOR_WHITE;
    if (ground.lightness > 0.4F && ground.b < -0.06F && ground.a < -ground.b / 4)
        return KOMA_COLOR_BLUE;
    /* The paler a tint is, the more of it passes for grey. So a sandy road shows on grass. */
    if (ground.lightness > 0.5F && ground.chroma < fmaxf(TINTED, ground.lightness / 3 - 0.15F) &&
        has_bright)
        return KOMA_COLOR_BRIGHT_BLACK;
    /* The default costs the fewest bytes. */
    return reducer->theme == THEME_DARK ? KOMA_COLOR_DEFAULT : KOMA_COLOR_BLACK;
}

static koma_color fit_ground(const struct reducer *reducer, koma_color color, struct shade ground)
{
    if (!color_is_rgb(color) || reducer->depth == DEPTH_TRUE)
        return color;
    const struct error_costs *costs = is_warm(ground) ? &WARM_GROUND_COSTS : &COOL_GROUND_COSTS;
    return reducer->depth == DEPTH_256 ? best_fit(reducer, costs, ground, ground, 0)
                                       : ansi_ground(reducer, ground);
}

/* ---- Glyphs ---- */

/* The least that a glyph needs among the ANSI colours, which each terminal shows in its own way. */
static float ansi_contrast(float had)
{
    return fminf(0.13F + had / 2, READABLE);
}

/* A ground may have moved far to reach an ANSI colour. So the glyph keeps its hue, and takes its
 * lightness from its old contrast: a texture stays plain, and what stood out is bright. */
static koma_color ansi_glyph(const struct reducer *reducer, struct shade glyph, float had,
                             struct shade ground)
{
    struct shade wanted = with_chroma(glyph, glyph.chroma < TINTED ? 0 : ANSI_CHROMA);
    const bool on_pale = ground.lightness > 0.7F;
    wanted.lightness = on_pale ? ground.lightness - 0.1F - had : fminf(0.48F + had, 0.95F);
    return best_fit(reducer, &GLYPH_COSTS, wanted, ground, ansi_contrast(had));
}

/* Where a ground has turned grey, its texture makes up the tint, so a wall at night keeps blue
 * bricks. The palette has no dark brown to do that for a warm ground. */
static struct shade with_lost_tint(struct shade glyph, struct shade ground, struct shade new_ground)
{
    if (new_ground.chroma >= UNSEEN || is_warm(ground) || contrast(glyph, ground) >= READABLE)
        return glyph;
    const float a = glyph.a + ground.a;
    const float b = glyph.b + ground.b;
    return (struct shade){glyph.lightness, hypotf(a, b), a, b};
}

/* Art with no ground is taken to be made for a dark terminal. On any other, its white becomes the
 * terminal's own colour for text, and on a light one its pale colours are darkened. */
static koma_color on_default_ground(const struct reducer *reducer, koma_color color,
                                    struct shade glyph, struct shade ground)
{
    if (glyph.lightness > 0.85F && glyph.chroma < TINTED && reducer->theme != THEME_DARK)
        return KOMA_COLOR_DEFAULT;
    const float had = contrast(glyph, ground);
    if (reducer->depth < DEPTH_256)
        return ansi_glyph(reducer, glyph, fmaxf(had - 0.45F, READABLE / 2), ground);
    const float least = reducer->theme == THEME_LIGHT ? READABLE : 0;
    return reducer->depth == DEPTH_256 || had < least
               ? best_fit(reducer, &GLYPH_COSTS, glyph, ground, least)
               : color;
}

static koma_style reduce(const struct reducer *reducer, koma_style style)
{
    if (reducer->depth == DEPTH_NONE)
        return (koma_style){.emphasis = style.emphasis};
    if (style.emphasis & KOMA_REVERSE && style.color && style.background)
        style = (koma_style){style.background, style.color, style.emphasis ^ KOMA_REVERSE};
    const struct shade glyph = shade_on(reducer, style.color, false);
    const struct shade ground = shade_on(reducer, style.background, true);
    if (style.background == KOMA_COLOR_DEFAULT)
        return (koma_style){on_default_ground(reducer, style.color, glyph, ground),
                            KOMA_COLOR_DEFAULT, style.emphasis};

    const float had = contrast(glyph, ground);
    style.background = fit_ground(reducer, style.background, ground);
    if (had < UNSEEN)
        return (koma_style){KOMA_COLOR_DEFAULT, style.background, REDUCED_UNSEEN};
    const struct shade new_ground = shade_on(reducer, style.background, true);
    const float least =
        reducer->depth < DEPTH_256 ? ansi_contrast(had) : fminf(had * 0.8F, READABLE);
    const bool can_stay = !color_is_rgb(style.color) || reducer->depth == DEPTH_TRUE;
    if (!can_stay || contrast(glyph, new_ground) < least)
        style.color = reducer->depth == DEPTH_256
                          ? best_fit(reducer, &GLYPH_COSTS,
                                     with_lost_tint(glyph, ground, new_ground), new_ground, least)
                          : ansi_glyph(reducer, glyph, had, new_ground);
    return style;
}

void reducer_set(struct reducer *reducer, enum color_depth depth, enum theme theme)
{
    if (reducer->depth != DEPTH_DETECT)
        memset(reducer->memo, 0, sizeof reducer->memo);
    reducer->depth = depth;
    reducer->theme = theme;
}

koma_style reduce_style(struct reducer *reducer, koma_style style)
{
    if (!style_has_rgb(style))
        return style;
    struct reduction *known =
        &reducer->memo[XXH32(&style, sizeof style, 0) % LENGTH(reducer->memo)];
    if (memcmp(&known->from, &style, sizeof style) == 0)
        return known->to;
    if (reducer->palette[PALETTE_COLORS - 1].lightness == 0)
        for (uint32_t i = 0; i < PALETTE_COLORS; i++)
            reducer->palette[i] = shade_of(reduced_to_rgb(KOMA_COLOR_ANSI + i, false));
    *known = (struct reduction){style, reduce(reducer, style)};
    return known->to;
}
