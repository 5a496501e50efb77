/* What is not solid touches the things on its path from near to far, whatever their ids. */
#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

/* Each appends its digit to `n` when it is touched. */
#define NOTE(digit) "\non touch shot\nset n = n * 10 + " #digit "\nend\n"
#define THING(digit, settings) "actor tag=hit " settings NOTE(digit)
#define SHOT(settings) "actor tag=shot circle=2 move=heading speed=200 " settings "\n"
#define EASTWARD SHOT("at=1,1 dir=0")
#define WESTWARD SHOT("at=8,1 dir=180")
#define STOPS "on touch hit\nremove self\nend\n"
#define PANE "segment=0,-16,0,16 solid"

static const struct {
    const char *row, *rest;
    int32_t n;
} SHOTS[] = {
    {"", THING(1, "at=6,1") THING(2, "at=3,1") THING(3, "at=5,1") EASTWARD, 231},
    {"", WESTWARD THING(1, "at=6,1") THING(2, "at=3,1") THING(3, "at=5,1"), 132},
    {"", THING(1, "at=6,1 move=walk") EASTWARD THING(2, "at=3,1 move=walk"), 21},
    {"...a..b", WESTWARD THING(1, "at=4,1"), 817},
    /* What is met at one moment keeps the order of ids. */
    {"", THING(1, "at=6,1") THING(2, "at=3,1") THING(3, "at=3,1") EASTWARD, 231},
    /* A shape of several pieces is touched once, at its nearest. */
    {"", THING(1, "at=4,1 rect=8,8") THING(2, "at=4,1 polygon=-40,-9,40,-9,40,9,-40,9") EASTWARD,
     21},

    /* What stops a shot shields what is behind it. */
    {"", THING(1, "at=4.6,1") THING(2, "at=4,1 " PANE) EASTWARD STOPS, 2},
    {"", THING(1, "at=4,1 " PANE) THING(2, "at=4.6,1") WESTWARD STOPS, 2},
    {"...#", THING(1, "at=5,1") EASTWARD "on wall\nremove self\nend\n", 0},
    {"......#", EASTWARD "on wall\nremove self\nend\n" THING(1, "at=4,1"), 1},
    {"...a..b", WESTWARD STOPS, 8},
    /* What the shot starts on comes first. */
    {"", THING(1, "at=4,1") THING(2, "at=1,1 " PANE) EASTWARD STOPS, 2},
};

TEST_EACH(a_path_is_touched_from_near_to_far, LENGTH(SHOTS))
{
    koma_world *world = world_in_room(
        10, 3,
        text_format("var n\nplayer at=0,0\n%stile a tag=hit" NOTE(7) "tile b tag=hit" NOTE(8),
                    SHOTS[_i].rest));
    for (int32_t column = 0; SHOTS[_i].row[column]; column++)
        ck_assert_int_eq(koma_world_set_tile(world, column, 1, SHOTS[_i].row[column]), KOMA_OK);
    run(world, 1);
    ck_assert_int_eq(var_named(world, "n"), SHOTS[_i].n);
}

TEST(a_patch_is_touched_once_at_its_nearest_tile)
{
    koma_world *world = world_in_room(10, 3,
                                      "var n\ntile i tag=ice\nplayer at=0,0\n" WESTWARD
                                      "on touch ice\nset n = n * 10 + other.column\nend\n");
    for (int32_t column = 3; column <= 6; column++)
        ck_assert_int_eq(koma_world_set_tile(world, column, 1, 'i'), KOMA_OK);
    run(world, 1);
    ck_assert_int_eq(var_named(world, "n"), 6);
}

TEST(the_first_shot_to_arrive_takes_a_target)
{
    koma_world *world =
        world_in_room(10, 3,
                      "var n\nplayer at=0,0\nactor at=6,1\n"
                      "on touch shot\nset n = other.dir\nremove self\nend\n" EASTWARD WESTWARD);
    run(world, 1);
    ck_assert_int_eq(var_named(world, "n"), 180);
}
