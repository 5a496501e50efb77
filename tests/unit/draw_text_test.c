/* How text becomes cells: widths, emoji sequences and ambiguous characters, in any locale. */
#include <locale.h>
#include <string.h>

#include "core/draw/text.h"
#include "core/world/world.h"
#include "tests/support/frames.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const struct {
    const char *text;
    int32_t columns;
} GLYPHS[] = {
    {"猫", 2},
    {"e\u0301", 1},
    {"कि", 2},
    {"\u1112\u1161\u11ab", 2},
    {"❤", 1},
    {"❤\ufe0f", 2},
    {"⌚\ufe0e", 2},
    {"1\ufe0f\u20e3", 2},
    {"👍🏽", 2},
    {"☝🏽", 2},
    {"🇯🇵", 2},
    {"🇯", 2},
    {"\U0001faef", 2},
    {"🏳\ufe0f\u200d🌈", 2},
    {"👨\u200d👩\u200d👧\u200d👦", 2},
    {"🏃🏽\u200d♀\ufe0f\u200d➡\ufe0f", 2},
    {"👩🏻\u200d❤\ufe0f\u200d💋\u200d👨🏿", 2},
    {"🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", 2},
};

TEST_EACH(a_glyph_takes_one_cell_whole_and_as_many_columns_in_ascii, LENGTH(GLYPHS))
{
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "C"));
    struct text text = {0};
    ck_assert_int_eq(text_set(&text, GLYPHS[_i].text, (koma_style){0}), GLYPHS[_i].columns);
    ck_assert_uint_eq(text.glyphs.count, 1);
    char utf8[KOMA_CELL_TEXT_BYTES];
    koma_cell_text(&text.glyphs.at[0].cell, utf8);
    ck_assert_str_eq(utf8, GLYPHS[_i].text);
    text.ascii = true;
    ck_assert_int_eq(text_set(&text, GLYPHS[_i].text, (koma_style){0}), GLYPHS[_i].columns);
    text_free(&text);
}

TEST(flags_in_a_row_stay_apart_and_an_endless_sequence_takes_more_cells)
{
    struct text text = {0};
    ck_assert_int_eq(text_set(&text, "🇯🇵🇫🇷🇰🇷", (koma_style){0}), 6);
    ck_assert_int_eq(
        text_set(&text, "👨\u200d👨\u200d👨\u200d👨\u200d👨\u200d👨\u200d👨", (koma_style){0}), 4);
    text_free(&text);
}

TEST(where_ambiguous_characters_turn_wide_text_widens_and_art_and_borders_keep_their_shape)
{
    koma_world *world = world_from("koma-map 1\ntile .\n|█─é\nscene s\n|..\n|..\nplayer at=1,1\n"
                                   "on start\nsay \"Да é!\"\nend\n");
    view_cells(world, 14, 12);
    run(world, 40);
    koma_painter *painter = koma_painter_create(world->sim.map, (koma_display_caps){0});
    struct frame frame = {0};
    ck_assert(painter && koma_grid_fit(&frame.grid, world));
    for (int wide = 0; wide < 4; wide++) {
        koma_painter_set_caps(painter, (koma_display_caps){.wide_ambiguous = wide % 2});
        ck_assert(koma_draw(painter, world, NULL, &frame.grid, NULL));
        ck_assert_int_eq(frame.grid.wide_ambiguous, wide % 2);
        ck_assert_int_ge(frame_find(&frame, wide % 2 ? "#-e #-e" : "█─é █─é").x, 0);
        ck_assert_str_eq(frame_part(&frame, (koma_area){0, 0, 14, 2}),
                         wide % 2 ? "+------------+\n| Да é!   |\n"
                                  : "╭────────────╮\n│ Да é!      │\n");
    }
    koma_grid_free(&frame.grid);
    koma_painter_destroy(painter);
}
