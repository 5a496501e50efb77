/* Fitting RGB colours to a terminal. */
#include <stdlib.h>

#include "core/base/array.h"
#include "core/base/fixed.h"
#include "core/base/random.h"
#include "tests/support/test.h"
#include "tui/screen/reduce.h"

static koma_style reduced(enum color_depth depth, enum theme theme, koma_style style)
{
    static struct reducer reducer;
    if (depth != reducer.depth || theme != reducer.theme)
        reducer_set(&reducer, depth, theme);
    return reduce_style(&reducer, style);
}

/* The difference in luma, and a quarter of that in the channel which differs most. */
static int32_t gap_in(koma_style style)
{
    const struct rgb a = reduced_to_rgb(style.color, false);
    const struct rgb b = reduced_to_rgb(style.background, true);
    return abs(rgb_luma(a) - rgb_luma(b)) +
           max32(abs(a.red - b.red), max32(abs(a.green - b.green), abs(a.blue - b.blue))) / 4;
}

TEST_EACH(a_legible_glyph_stays_legible_on_a_ground_that_does_not_depend_on_it, 3)
{
    const enum color_depth depth = DEPTH_8 + _i;
    uint32_t random = 1;
    for (int i = 0; i < 20000; i++) {
        const koma_color ground = KOMA_RGB(random_next(&random) >> 8);
        const koma_color color = i % 4 ? KOMA_RGB(random_next(&random) >> 8) : 1U + i / 4 % 16;
        const koma_style style = {color, ground, 0};
        const koma_style shown = reduced(depth, THEME_UNKNOWN, style);
        const koma_style bare = reduced(depth, THEME_UNKNOWN, (koma_style){ground, ground, 0});
        if (shown.background != bare.background || style_has_rgb(shown) ||
            (gap_in(style) >= 100 && gap_in(shown) < 45))
            ck_abort_msg("%x on %x became %u on %u", color, ground, shown.color, shown.background);
    }
}

static const struct {
    uint32_t rgb;
    koma_color of_256, of_16;
} GROUNDS[] = {
    {0x24401c, 22, KOMA_COLOR_BLACK},         /* a dark wood */
    {0x141c40, 17, KOMA_COLOR_BLACK},         /* a night sky */
    {0x202224, 235, KOMA_COLOR_BLACK},        /* slate */
    {0x5c6c2c, 58, KOMA_COLOR_BLACK},         /* grass */
    {0x28588c, 24, KOMA_COLOR_BLUE},          /* a pond */
    {0x78b0e8, 110, KOMA_COLOR_BLUE},         /* a clear sky */
    {0xc8e0f8, 153, KOMA_COLOR_WHITE},        /* ice */
    {0xe02818, 160, KOMA_COLOR_RED},          /* lava */
    {0x5e5638, 240, KOMA_COLOR_BLACK},        /* a dull wall, which is not mustard */
    {0x20243e, 235, KOMA_COLOR_BLACK},        /* a remembered wall, which is not navy */
    {0xd8b878, 179, KOMA_COLOR_BRIGHT_BLACK}, /* a sandy road */
    {0x8ca4c8, 110, KOMA_COLOR_BRIGHT_BLACK}, /* a rock in snow */
};

TEST_EACH(a_ground_keeps_its_hue_at_256_and_is_no_louder_at_16, LENGTH(GROUNDS))
{
    const koma_style style = {.background = KOMA_RGB(GROUNDS[_i].rgb)};
    ck_assert_uint_eq(reduced(DEPTH_256, THEME_UNKNOWN, style).background - KOMA_COLOR_ANSI,
                      GROUNDS[_i].of_256);
    ck_assert_uint_eq(reduced(DEPTH_16, THEME_UNKNOWN, style).background, GROUNDS[_i].of_16);
}

TEST(at_256_a_texture_keeps_the_tint_that_its_ground_lost)
{
    const koma_style bricks = {KOMA_RGB(0x24283c), KOMA_RGB(0x383e60), 0};
    const koma_style shown = reduced(DEPTH_256, THEME_DARK, bricks);
    ck_assert_uint_eq(shown.background - KOMA_COLOR_ANSI, 238);
    ck_assert_uint_eq(shown.color - KOMA_COLOR_ANSI, 17);
}

TEST(at_16_a_texture_is_plain_and_what_stood_out_is_bright)
{
    const koma_style tuft = {KOMA_RGB(0x589438), KOMA_RGB(0x4c6428), 0};
    const koma_style coin = {KOMA_RGB(0xffe860), KOMA_RGB(0x4c6428), 0};
    ck_assert_uint_eq(reduced(DEPTH_16, THEME_DARK, tuft).color, KOMA_COLOR_GREEN);
    ck_assert_uint_eq(reduced(DEPTH_16, THEME_DARK, coin).color, KOMA_COLOR_BRIGHT_YELLOW);
    const koma_style stone = {KOMA_RGB(0x909090), 0, 0};
    ck_assert_uint_eq(reduced(DEPTH_16, THEME_DARK, stone).color, KOMA_COLOR_BRIGHT_BLACK);
}

TEST_EACH(pale_text_with_no_ground_shows_on_a_light_terminal, 3)
{
    const enum color_depth depth = DEPTH_16 + _i;
    const koma_style white = reduced(depth, THEME_UNKNOWN, (koma_style){KOMA_RGB(0xfafafa), 0, 0});
    ck_assert(white.color == KOMA_COLOR_DEFAULT && white.emphasis == 0);
    const koma_style cream = reduced(depth, THEME_LIGHT, (koma_style){KOMA_RGB(0xfff8a0), 0, 0});
    ck_assert_int_ge(gap_in((koma_style){cream.color, KOMA_RGB(0xffffff), 0}), 80);
}

TEST_EACH(a_glyph_in_the_dark_stays_unseen, 3)
{
    const koma_style style = {KOMA_RGB(0x101014), KOMA_RGB(0x0f0f12), KOMA_BOLD};
    ck_assert_uint_eq(reduced(DEPTH_16 + _i, THEME_DARK, style).emphasis, REDUCED_UNSEEN);
}
