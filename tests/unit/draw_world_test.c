/* How tiles, sprites, shapes and labels are drawn. */
#include <stdio.h>
#include <string.h>

#include "core/base/array.h"
#include "tests/support/stage.h"
#include "tests/support/test.h"

#define HERO                                                                       \
    "sprite hero anchor=0,0\n"                                                     \
    "frame right stand\n|R/\nframe right step\n|1/\nframe right other-step\n|2/\n" \
    "frame left mirror=right\nframe up\n|U\nframe down\n|D\nframe down-right\n|X\n"

TEST(a_player_with_no_sprite_is_one_at_sign_in_the_cell_of_its_centre)
{
    koma_world *world = stage("", "", "player at=1.24,1.4");
    ck_assert_str_eq(frame_of(world, NULL)->text, "\n\n\n      @\n\n\n\n\n\n\n");
}

TEST(a_tile_is_drawn_as_its_art_or_else_as_its_symbol)
{
    koma_world *world = world_from("koma-map 1\ntile .\ntile # solid\ntile w color=blue\n|  ~\n|~\n"
                                   "scene s\n|#w..\n|....\n|....\nplayer at=3,2\n");
    view_cells(world, 16, 6);
    ck_assert_str_eq(part(world, (koma_area){0, 0, 12, 2}), "####  ~ ....\n####~   ....\n");
    ck_assert_int_eq(frame_cell_of(frame_of(world, NULL), "~").style.color, KOMA_COLOR_BLUE);
}

TEST(tile_pictures_take_turns_with_a_period_and_stay_put_without)
{
    static const char MAP[] = "koma-map 1\ntile w period=10\n|a\nframe\n|b\ntile g\n|c\nframe\n|d\n"
                              "scene s\n|wggggggggg\n|gggggggggg\n|gggggggggg\nplayer at=9,2\n";
    koma_world *world = world_from(MAP);
    view_cells(world, 40, 6);
    char before[512];
    snprintf(before, sizeof before, "%s", frame_of(world, NULL)->text);
    ck_assert(before[0] == 'a' && strchr(before, 'c') && strchr(before, 'd'));
    run(world, 10);
    before[0] = 'b';
    ck_assert_str_eq(frame_of(world, NULL)->text, before);
}

TEST(wide_tile_art_is_never_cut_in_half_at_the_edges_of_the_view)
{
    koma_world *world = world_from("koma-map 1\ntile .\n|草草草\n|a草草\nscene s\n"
                                   "|..........\n|..........\n|..........\nplayer at=2,1\n");
    view_cells(world, 15, 6);
    press(world, KOMA_RIGHT);
    for (int tick = 0; tick < 40; tick++) {
        run(world, 1);
        ck_assert_int_ge(frame_find(frame_of(world, NULL), "a草").x, 0);
    }
}

TEST(spaces_in_a_sprite_are_transparent_and_it_keeps_the_ground_s_colour)
{
    koma_world *world = world_from("koma-map 1\ntile . background=blue\nsprite s\n|a b\n| c\n"
                                   "scene s\n|....\n|....\n|....\nplayer at=1,1 sprite=s\n");
    view_cells(world, 16, 6);
    ck_assert_str_eq(part(world, (koma_area){4, 2, 5, 2}), ".a.b.\n..c..\n");
    ck_assert_int_eq(frame_cell_of(frame_of(world, NULL), "c").style.background, KOMA_COLOR_BLUE);
}

static const struct {
    const char *settings, *art;
} FACINGS[] = {
    {"dir=0", " R/\n"},   {"dir=45", " R/\n"}, {"dir=90", " D\n"},   {"dir=135", "\\R\n"},
    {"dir=180", "\\R\n"}, {"dir=270", " U\n"}, {"dir=315", " R/\n"}, {"dir=45 move=thrust", " X\n"},
};

TEST_EACH(a_sprite_shows_its_facing_about_its_anchor, LENGTH(FACINGS))
{
    char cast[128];
    snprintf(cast, sizeof cast, "player at=1,1 sprite=hero %s", FACINGS[_i].settings);
    ck_assert_str_eq(part(stage(HERO, "", cast), (koma_area){5, 3, 3, 1}), FACINGS[_i].art);
}

TEST(the_walk_cycle_advances_every_32_units_and_stands_when_idle)
{
    koma_world *world = stage(HERO, "", "player at=1,1 sprite=hero dir=0");
    press(world, KOMA_RIGHT);
    run(world, 8);
    static const char *const POSES[] = {"R/", "1/", "R/", "2/", "R/", "1/"};
    for (size_t i = 0; i < LENGTH(POSES); i++) {
        run(world, i > 0 ? 16 : 0);
        frame_cell_of(frame_of(world, NULL), POSES[i]);
    }
    release(world, KOMA_RIGHT);
    run(world, 2);
    frame_cell_of(frame_of(world, NULL), "R/");
}

TEST(paint_follows_a_mirrored_picture_and_wide_characters)
{
    koma_world *world =
        stage("ink y color=yellow\nsprite s color=cyan\nframe right\n|猫>=\npaint\n|  y\n"
              "frame left mirror=right",
              "", "player at=2,2 sprite=s dir=180");
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_int_eq(frame_cell_of(frame, "=<猫").style.color, KOMA_COLOR_CYAN);
    ck_assert_int_eq(frame_cell_of(frame, "<猫").style.color, KOMA_COLOR_YELLOW);
}

TEST(a_shadow_lies_under_the_feet)
{
    koma_world *world = stage("sprite s shadow\n|abcd\n| ef", "", "player at=1,1 sprite=s");
    ck_assert_str_eq(part(world, (koma_area){4, 2, 4, 3}), "abcd\n ef\n ¯¯\n");
}

TEST(drawing_goes_by_layer_and_then_by_y)
{
    koma_world *world =
        stage("", "",
              "player at=0,0\n"
              "actor at=3,2.2 label=\"low\"\nactor at=3,2.1 label=\"upper\"\n"
              "actor at=6,2.1 label=\"top\" layer=1\nactor at=6,2.2 label=\"under\"\n"
              "actor at=8,2 label=\"gone\" hidden");
    ck_assert_str_eq(part(world, (koma_area){12, 5, 28, 1}), "ulowr       utopr\n");
}

static const struct {
    const char *shape, *art;
} OUTLINES[] = {
    {"rect=64,64", "+------+\n|      |\n|      |\n+------+\n"},
    {"rect=16,8", "\n\n   []\n\n"},
    {"circle=2", "\n\n    o\n\n"},
    {"circle=16", "\n  /^^\\\n  \\__/\n\n"},
    {"circle=32", " .----.\n/      \\\n\\      /\n `----'\n"},
    {"segment=-32,8,32,8", "\n\n--------\n\n"},
    {"segment=-32,8,32,8 oneway", "\n\n--v---v-\n\n"},
    {"segment=0,-32,0,32", "    |\n    |\n    |\n    |\n"},
    {"segment=-32,-32,32,32", "`.\n  `.\n    `.\n      `.\n"},
    {"polygon=-28,-24,28,-24,-28,24", "+-----.+\n|   .'\n| .'\n+'\n"},
    {"curve=-32,32,0,-80,32,32", "  .--.\n /    \\\n/      \\\n/      \\\n"},
    {"curve=-32,24,-32,-40,31,-40,31,24", "  .--.\n/'    \\\n|      |\n|      |\n"},
};

TEST_EACH(a_shape_with_no_sprite_is_drawn_as_its_outline, LENGTH(OUTLINES))
{
    char cast[128];
    snprintf(cast, sizeof cast, "player at=9,4\nactor at=0.5,0.5 %s", OUTLINES[_i].shape);
    ck_assert_str_eq(part(stage("", "", cast), (koma_area){0, 0, 8, 4}), OUTLINES[_i].art);
}

TEST(a_label_does_not_hide_a_wall_that_is_far_wider)
{
    koma_world *world =
        stage("", "", "player at=9,4\nactor at=1.5,0 rect=128,32 solid label=\"WALL\"");
    ck_assert_str_eq(part(world, (koma_area){0, 0, 16, 2}), "+--------------+\n+-----WALL-----+\n");
}

TEST(a_blank_label_does_hide_it)
{
    koma_world *world =
        stage("", "", "player at=9,4\nactor at=1.5,0 rect=128,32 solid label=\" \"");
    ck_assert_str_eq(part(world, (koma_area){0, 0, 16, 2}), "\n\n");
}

TEST(the_largest_shapes_are_clipped_to_the_view)
{
    koma_world *world =
        stage("", "",
              "player at=0,0\nactor at=5,2 circle=8192\nactor at=5,2 rect=16384,32\n"
              "actor at=5,2 segment=0,-8192,0,8192");
    ck_assert_str_eq(part(world, (koma_area){20, 3, 5, 4}), "  |\n-----\n-----\n  |\n");
}

TEST(a_background_lies_behind_tile_art_and_scrolls_with_the_scene)
{
    koma_world *world = world_from(
        "koma-map 1\ntile .\ntile w\n|w w\npicture sky\n|0123456789 abcdefghijklmnopqrstu\n"
        "scene s background=sky\n|.w......\n|........\n|........\nplayer at=1,2\n");
    view_cells(world, 16, 6);
    ck_assert_str_eq(part(world, (koma_area){0, 0, 16, 1}), "0123w5w789 abcde\n");
    ck_assert_int_lt(frame_find(frame_of(world, NULL), ".").x, 0);
    press(world, KOMA_RIGHT);
    run(world, 16);
    ck_assert_str_eq(part(world, (koma_area){0, 0, 16, 1}), "23w5w789 abcdefg\n");
}

TEST(the_probe_shows_briefly_ahead_of_the_player)
{
    koma_world *world = stage("", "", "player at=1,1 dir=0");
    tap(world, KOMA_ACTION);
    run(world, 1);
    ck_assert_str_eq(part(world, (koma_area){6, 3, 8, 1}), "@   *\n");
    run(world, 10);
    ck_assert_str_eq(part(world, (koma_area){6, 3, 8, 1}), "@\n");
}

TEST(a_ripple_grows_where_the_pointer_is_pressed)
{
    koma_world *world = stage("", "", "player at=0,0");
    const koma_area around = {28, 6, 4, 2};
    press_pointer(world, 240, 112);
    run(world, 1);
    ck_assert_str_eq(part(world, around), "\n  o\n");
    run(world, 7);
    ck_assert_str_eq(part(world, around), "/^^\\\n\\__/\n");
    run(world, 1);
    ck_assert_str_eq(part(world, around), "\n\n");
}

TEST(colours_show_on_light_and_dark_terminals)
{
    koma_world *world =
        stage("sprite p background=yellow\n|p\nsprite q color=blue background=blue\n|q", "",
              "actor at=2,1 label=\"w\" color=white\nactor at=3,1 label=\"k\" color=black\n"
              "actor at=4,1 sprite=p\nactor at=5,1 sprite=q");
    const struct frame *frame = frame_of(world, NULL);
    ck_assert_int_eq(frame_cell_of(frame, "w").style.color, KOMA_COLOR_DEFAULT);
    ck_assert_int_eq(frame_cell_of(frame, "k").style.color, KOMA_COLOR_BRIGHT_BLACK);
    ck_assert_int_eq(frame_cell_of(frame, "p").style.color, KOMA_COLOR_BLACK);
    ck_assert_int_eq(frame_cell_of(frame, "q").style.color, KOMA_COLOR_BRIGHT_WHITE);
}

TEST(a_plain_look_has_only_ascii_and_no_colour)
{
    koma_world *world =
        stage("sprite s color=red background=blue shadow\n|┌─é猫▓\nstatus \"#r♥ 3\"", "",
              "player at=4,2 sprite=s");
    const koma_overlay overlay = {.notice = "“naïve”",
                                  .transport = &(koma_transport){1, true, "1x", ""}};
    const struct frame *frame =
        frame_in_caps(world, &overlay, (koma_display_caps){.ascii = true, .colorless = true});
    frame_cell_of(frame, "+-e??#");
    frame_cell_of(frame, "naive");
    bool plain = true;
    for (int32_t i = 0; i < frame->grid.columns * frame->grid.rows; i++) {
        const koma_cell *cell = &frame->grid.cells[i];
        plain &= cell->text[0] >= ' ' && cell->text[0] <= '~' && !cell->text[1] &&
                 cell->style.color == KOMA_COLOR_DEFAULT &&
                 cell->style.background == KOMA_COLOR_DEFAULT;
    }
    ck_assert_msg(plain, "%s", frame->text);
}

TEST(a_wide_character_that_is_half_covered_goes_altogether)
{
    koma_world *world = stage("", "",
                              "actor at=3,1 label=\"一二三四\"\n"
                              "actor at=2.5,1 label=\"a\" layer=1\n"
                              "actor at=3.25,1 label=\"五\" layer=1 color=red\n"
                              "actor at=3,2 label=\"一二三四\"\n"
                              "actor at=2.75,2 label=\"b\" layer=1\n"
                              "actor at=3.5,2 label=\"六\" layer=1");
    ck_assert_str_eq(part(world, (koma_area){10, 3, 8, 3}), "一a 五四\n\n一 b 六\n");
}
