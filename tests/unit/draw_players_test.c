/* What each of several players sees. */
#include "core/base/array.h"
#include "tests/support/stage.h"
#include "tests/support/test.h"

#define GOLD KOMA_RGB(0xffd700)
#define CYAN KOMA_RGB(0x00d7ff)
#define RED KOMA_RGB(0xff0000)

static koma_world *as(koma_world *world, uint32_t seat)
{
    ck_assert_int_eq(koma_world_select(world, seat), KOMA_OK);
    return world;
}

/* The first stands in the cell 6,5 and is selected. The second stands in 22,5. */
static koma_world *two_on_stage(const char *declarations, const char *cast, const char *name)
{
    char all[1024];
    snprintf(all, sizeof all,
             "players 4\nplayer\non join\nset self.at = (self.seat * 4 - 3, 2)\nend\n%s",
             declarations);
    koma_world *world = stage(all, "ground=#404040", cast);
    ck_assert_int_eq(koma_world_join(world, 2, name), KOMA_OK);
    view_cells(as(world, 2), 40, 10);
    run(world, 2);
    return as(world, 1);
}

static koma_color color_at(const koma_world *world, int32_t column, int32_t row)
{
    return grid_cell(&frame_of(world, NULL)->grid, column, row)->style.color;
}

static const koma_area ABOVE = {5, 4, 24, 2};

TEST(each_viewer_has_a_mark_and_reads_the_others_names)
{
    koma_world *world = two_on_stage("", "", "Ann");
    ck_assert_str_eq(part(world, ABOVE), " ▼              Ann\n @               @\n");
    ck_assert_uint_eq(color_at(world, 6, 5), GOLD);
    ck_assert_uint_eq(color_at(world, 22, 5), CYAN);
    ck_assert_uint_eq(color_at(world, 21, 4), CYAN);
    ck_assert(shows(as(world, 2), "Player 1") && !shows(world, "Ann"));
    ck_assert_int_eq(frame_find(frame_of(world, NULL), "▼").x, 22);
}

TEST(a_name_is_text_and_is_cut_to_ten_columns)
{
    ck_assert(shows(two_on_stage("", "", "#r{tick}"), "#r{tick}"));
    ck_assert(shows(two_on_stage("", "", "Bartholomew III"), " Bartholo.. "));
    ck_assert(shows(two_on_stage("", "", "山田太郎左衛門"), "山田太郎.."));
}

TEST(a_player_that_has_a_label_shows_no_name)
{
    koma_world *world = two_on_stage("", "player at=1,1 text=\"<{self.seat}>\"", "Ann");
    ck_assert(shows(world, "<2>") && !shows(world, "Ann"));
}

TEST(an_empty_seat_sees_the_scene_and_has_no_mark)
{
    koma_world *world = two_on_stage("status \"{player.name} {player.x}\"", "", "Ann");
    view_cells(world, 40, 10);
    ck_assert(shows(as(world, 4), "Ann") && shows(world, "Player 1") && !shows(world, "▼"));
    koma_world_quit(world, 2);
    run(world, 1);
    ck_assert(!shows(as(world, 2), "@ Ann") && !shows(world, "▼"));
}

TEST(a_tint_replaces_a_sprites_own_colour_and_leaves_its_paint)
{
    koma_world *world = stage("ink b color=#0000ff\nsprite s color=#00ff00\n|AB\npaint\n| b", "",
                              "actor at=3,1 sprite=s\non start\ntint self #ff0000\nwait 5\n"
                              "tint self seat=18\nwait 5\ntint self off\nend");
    static const koma_color EXPECTED[] = {RED, CYAN, KOMA_RGB(0x00ff00)};
    for (size_t i = 0; i < LENGTH(EXPECTED); i++) {
        run(world, i ? 5 : 1);
        ck_assert_uint_eq(frame_cell_of(frame_of(world, NULL), "A").style.color, EXPECTED[i]);
        ck_assert_uint_eq(frame_cell_of(frame_of(world, NULL), "B").style.color,
                          KOMA_RGB(0x0000ff));
    }
}

TEST(a_tint_is_saved_is_not_hashed_and_does_not_pass_to_a_stranger)
{
    koma_world *plain = two_on_stage("on press up\ntint self off\nend", "", "Ann");
    koma_world *world = two_on_stage("on press up\ntint self #ff0000\nend", "", "Ann");
    tap(as(plain, 2), KOMA_UP);
    tap(as(world, 2), KOMA_UP);
    run(plain, 2);
    run(world, 2);
    ck_assert_uint_eq(koma_world_hash(world), koma_world_hash(plain));
    world = world_reloaded(world, koma_world_describe(world).map);
    ck_assert_uint_eq(frame_cell_of(frame_of(world, NULL), "Ann").style.color, RED);
    koma_world_quit(world, 2);
    run(world, 1);
    koma_world_join(world, 2, "Bob");
    run(world, 2);
    ck_assert_uint_eq(frame_cell_of(frame_of(world, NULL), "Bob").style.color, CYAN);
}

TEST(a_fade_is_for_the_player_who_caused_it_or_else_for_all)
{
    koma_world *world = two_on_stage("on press up\nfade out #ff0000 over 0\nend",
                                     "on every 30\nfade out #ff0000 over 0\nend", "Ann");
    tap(as(world, 2), KOMA_UP);
    run(world, 2);
    world = world_reloaded(world, koma_world_describe(world).map);
    ck_assert_uint_eq(ground_at(as(world, 2), 0, 9), RED);
    ck_assert_uint_ne(ground_at(as(world, 1), 0, 9), RED);
    koma_world_input(as(world, 2), (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 2);
    ck_assert_uint_ne(ground_at(world, 0, 9), RED);
    run(world, 30);
    ck_assert_uint_eq(ground_at(as(world, 1), 0, 9), RED);
    ck_assert_uint_eq(ground_at(as(world, 2), 0, 9), RED);
}
