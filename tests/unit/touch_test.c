/* Which of `on touch`, `on leave` and `on wall` run, whatever begins and ends a touch. */
#include <stdio.h>
#include <string.h>

#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

/* Each handler appends a digit to `n`: 1 for a touch and 2 for a leave, or 3 and 4. */
#define LOG(digit) "\nset n = n * 10 + " #digit "\nend\n"
#define LOG_BOTH(who) "on touch " who LOG(1) "on leave " who LOG(2)
#define LOG_OTHERS(who) "on touch " who LOG(3) "on leave " who LOG(4)
#define CELLAR "scene cellar\n|ii\nplayer at=0,0\n"

static const char *const MODELS[] = {"walk", "grid", "accel", "thrust", "glide"};

static void glide(koma_world *world, koma_mover *mover, void *context)
{
    (void)world;
    (void)context;
    mover->velocity = (koma_vec){3 * mover->stick.x, 3 * mover->stick.y};
}

/* A world whose first scene is one row of tiles, with the player on the first and facing along it.
 * `rest` follows the player's line. */
static koma_world *corridor(const char *model, const char *row, const char *rest)
{
    static const koma_model_def GLIDE = {"glide", glide};
    static const koma_rules RULES = {.name = "touches", .models = &GLIDE, .model_count = 1};
    char text[2048];
    snprintf(text, sizeof text,
             "var n\nplayer at=0,0 dir=0 max-speed=4 move=%s\n%s"
             "tile i tag=ice\ntile j tag=ice\ntile w tag=water\n",
             model, rest);
    koma_world *world = world_with_rules(&RULES, (int32_t)strlen(row), 1, text);
    for (int32_t column = 0; row[column]; column++)
        ck_assert_int_eq(koma_world_set_tile(world, column, 0, row[column]), KOMA_OK);
    return world;
}

static int32_t n_after(koma_world *world, int32_t ticks)
{
    run(world, ticks);
    return var_named(world, "n");
}

struct story {
    const char *row, *rest;
    int32_t n; /* once the player has pressed on to the right for long enough */
};

static const struct story STORIES[] = {
    /* A patch is one thing, of whatever symbols. A tile's own handlers are for each tile. */
    {".iji..", LOG_BOTH("ice"), 12},
    {".i..i..", LOG_BOTH("ice"), 1212},
    {".aaa..", "tile a\non touch\nset n += 10\nend\non leave\nset n += 1\nend\n", 33},

    /* A changed tile is left, and the new one is touched, unless its patch goes on. */
    {"..i", LOG_BOTH("ice") "on touch ice\nwait 60\nset tile(other) = \".\"\nend\n", 12},
    {"..i", LOG_BOTH("ice") "on touch ice\nwait 60\nset tile(other) = \"j\"\nend\n", 1},
    {"..i",
     LOG_OTHERS("water") LOG_BOTH("ice") "on touch ice\nwait 60\nset tile(other) = \"w\"\nend\n",
     123},
    {"..a", "tile a\n" LOG_BOTH("") "on touch\nset tile(self) = \".\"\nend\n", 12},
    {".iii.", LOG_BOTH("ice") "on touch ice\nset tile(other) = \".\"\nend\n", 121212},

    /* Hiding tells both sides, and removal only the side that is left. */
    {"...", LOG_BOTH("z") "actor z at=2,0\n" LOG_OTHERS("") "on touch\nhide self\nend\n", 1324},
    {"...", LOG_BOTH("z") "actor z at=2,0\n" LOG_OTHERS("") "on touch\nremove self\nend\n", 132},
    {"...", "actor z at=2,0\n" LOG_OTHERS("") "on touch\nwait 9\nremove self\nend\n", 3},
    {"...", "actor z at=2,0\n" LOG_OTHERS("") "on touch\nhide self\nwait 1\nremove self\nend\n", 3},
    {"...", "actor z at=2,0\n" LOG_OTHERS("") "on touch\nhide self\nwait 3\nremove self\nend\n",
     34},
    {"...", "actor z at=2,0\n" LOG_OTHERS("") "on touch\nhide self\nremove self\nend\n", 3},
    {"...", "actor z at=2,0\n" LOG_OTHERS("") "on touch\ngo m\nremove self\nend\nmarker m at=0,0\n",
     3},

    /* `go` ends a touch, and what it arrives on is neither touched nor left. */
    {"..i...w..", LOG_BOTH("ice") LOG_OTHERS("water") "on touch ice\ngo m\nend\nmarker m at=6,0\n",
     12},
    {"..i...www..",
     LOG_BOTH("ice") LOG_OTHERS("water") "on touch ice\ngo m\nend\nmarker m at=6,0\n", 12},
    {"..i...ww..w..", LOG_OTHERS("water") "on touch ice\ngo m\nend\nmarker m at=6,0\n", 34},
    {"..i...ii..", LOG_BOTH("ice") "on touch ice\ngo m\nend\nmarker m at=6,0\n", 12},
    {"..i......",
     "on touch ice\ngo m\nend\nmarker m at=6,0\nactor at=6,0\non touch repeat=2" LOG(
         1) "on leave" LOG(2),
     0},
    {"...", LOG_BOTH("z") "actor z at=2,0\n" LOG_OTHERS("") "on touch\ngo cellar\nend\n" CELLAR,
     1324},
    {"..i", LOG_BOTH("ice") "on touch ice\ngo cellar\nend\n" CELLAR, 12},
    {"..i",
     "on touch ice\ngo cellar\nend\non leave ice\ngo m\nend\nmarker m at=0,0\n" CELLAR
     "on start" LOG(5),
     5},

    /* A wall that is pressed on is hit once. */
    {"...", "on wall" LOG(1), 1},
};

TEST_EACH(touches_pair_up, LENGTH(STORIES) * LENGTH(MODELS))
{
    const struct story *story = &STORIES[(size_t)_i / LENGTH(MODELS)];
    const char *model = MODELS[(size_t)_i % LENGTH(MODELS)];
    koma_world *world = corridor(model, story->row, story->rest);
    press(world, strcmp(model, "thrust") == 0 ? KOMA_UP : KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 400), story->n);
}

TEST_EACH(a_grid_step_leaves_one_tile_before_it_touches_the_next, 2)
{
    koma_world *world = corridor("grid", _i ? "wi." : ".iw", LOG_BOTH("ice") LOG_OTHERS("water"));
    press(world, KOMA_RIGHT);
    run(world, 40);
    release(world, KOMA_RIGHT);
    press(world, KOMA_LEFT);
    ck_assert_int_eq(n_after(world, 40), _i ? 3412123 : 123412);
}

TEST(a_crate_that_goes_from_mark_to_mark_is_counted_once)
{
    koma_world *world =
        corridor("grid", "..ii..", "actor at=1,0 rect=30,30 pushable\n" LOG_BOTH("ice"));
    for (int32_t push = 1; push <= 3; push++) {
        tap(world, KOMA_RIGHT);
        ck_assert_int_eq(n_after(world, 30), push < 3 ? 1 : 12);
    }
}

/* Marks as a kind and by a tag, small and large, and crates that are slow and fast. */
static const char *const ACTOR_MARKS[] = {
    "kind mark rect=2,2\nactor at=2,0 kind=mark\nactor at=3,0 kind=mark\n",
    "kind mark rect=32,32\nactor at=3,0 kind=mark\nactor at=2,0 kind=mark\n",
    "actor at=2,0 circle=12 tag=mark\nactor at=3,0 polygon=-9,-9,9,-9,0,9 tag=mark\n",
    "on start\nspawn mark at=2,0\nspawn mark at=3,0\nend\nkind mark rect=32,32\n",
    "on start\nspawn mark at=3,0\nend\nkind mark rect=32,32\nactor at=2,0 kind=mark\n",
    "kind mark rect=32,32\nactor at=2,0 kind=mark move=velocity\nactor at=3,0 kind=mark\n",
};

TEST_EACH(a_crate_leaves_one_actor_before_it_touches_a_like_one, 2 * LENGTH(ACTOR_MARKS))
{
    koma_world *world = corridor(
        _i % 2 ? "grid speed=32" : "grid", "......",
        text_format("%sactor at=1,0 rect=30,30 pushable\n" LOG_BOTH("mark"), ACTOR_MARKS[_i / 2]));
    static const int32_t AFTER[] = {1, 121, 1212};
    run(world, 1);
    for (size_t push = 0; push < LENGTH(AFTER); push++) {
        tap(world, KOMA_RIGHT);
        ck_assert_int_eq(n_after(world, 30), AFTER[push]);
    }
}

static const char *const GOINGS[] = {"remove self", "hide self", "walk self to 0,0"};

TEST_EACH(what_a_step_has_left_stays_so_when_the_like_one_goes, LENGTH(GOINGS))
{
    koma_world *world =
        corridor("grid rect=30,30", "....",
                 text_format("actor at=1,0 rect=32,32 tag=trap\n" LOG_BOTH(
                                 "") "actor at=2,0 rect=32,32 tag=trap\non touch\n%s\nend\n",
                             GOINGS[_i]));
    press(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 90), 12);
}

TEST(a_sword_that_is_spawned_behind_a_step_still_hits)
{
    koma_world *world = corridor(
        "grid rect=30,30", "....",
        LOG_BOTH("sword") "on start\nwait 4\nspawn sword at=0,0\nend\nkind sword rect=30,30\n");
    tap(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 30), 12);
}

TEST_EACH(a_fast_step_has_left_a_plate_when_it_ends, 3)
{
    koma_world *world = corridor(text_format("grid rect=30,30 speed=%d", 8 << _i), "....",
                                 "on step" LOG(3) "actor at=1,0 rect=32,32\n" LOG_BOTH(""));
    tap(world, KOMA_RIGHT);
    run(world, 9);
    tap(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 9), 1323);
}

TEST(a_grid_step_goes_on_touching_an_actor_that_is_unlike_the_next)
{
    koma_world *world =
        corridor("grid rect=30,30", "....",
                 "actor door at=1,0 rect=32,32\n" LOG_BOTH(
                     "") "actor coin at=2,0 rect=32,32\non touch\nremove self" LOG(3));
    press(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 90), 132);
}

#define ROUND_TRIP(errand)                                                                     \
    "on press action\ngo cellar\nend\nmarker m at=0,0\n"                                       \
    "actor crate at=2,0 pushable\n" LOG_BOTH("ice") "actor plate at=2,0\n" LOG_OTHERS("crate") \
        CELLAR "on start\n" errand "\nwait 9\ngo room.m\nend\n"

TEST(touches_wait_in_a_scene_that_is_left_and_outlast_a_restart)
{
    koma_world *world = corridor("grid", "..i", ROUND_TRIP("wait 1"));
    ck_assert_int_eq(n_after(world, 5), 31);
    tap(world, KOMA_ACTION);
    ck_assert_int_eq(n_after(world, 5), 31);
    ck_assert_str_eq(koma_world_scene(world), "cellar");
    ck_assert_int_eq(n_after(world, 20), 31);
    ck_assert_str_eq(koma_world_scene(world), "room");
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    ck_assert_int_eq(n_after(world, 5), 31);
}

TEST(what_is_removed_in_another_scene_is_left_when_that_scene_runs)
{
    koma_world *world = corridor("grid", "..i", ROUND_TRIP("remove crate"));
    run(world, 5);
    tap(world, KOMA_ACTION);
    ck_assert_int_eq(n_after(world, 5), 31);
    ck_assert_int_eq(n_after(world, 20), 314);
}

TEST(two_tiles_that_are_taken_when_touched_are_both_taken)
{
    koma_world *world = corridor("walk", "..ii",
                                 "actor at=2.5,0 move=heading speed=0\n" LOG_BOTH(
                                     "ice") "on touch ice\nset tile(other) = \".\"\nend\n");
    ck_assert_int_eq(n_after(world, 9), 1212);
}

TEST(a_tile_that_one_actor_has_taken_is_not_there_for_the_next)
{
    koma_world *world = corridor("walk", "..i",
                                 "kind hen move=heading speed=0\n" LOG_BOTH(
                                     "ice") "on touch ice\nset tile(other) = \".\"\nend\n"
                                            "actor kind=hen at=2,0\nactor kind=hen at=2,0\n");
    ck_assert_int_eq(n_after(world, 9), 12);
}

TEST(a_patch_repeats_at_one_rate_however_many_tiles_are_touched)
{
    koma_world *world = corridor("walk", ".iiiiiii", "on touch ice repeat=20\nset n += 1\nend\n");
    press(world, KOMA_RIGHT);
    while (n_after(world, 1) == 0)
        ck_assert_uint_lt(koma_world_tick(world), 60);
    ck_assert_int_eq(n_after(world, 99), 5);
}

#define SHOT "kind shot move=heading speed=9 circle=2\n"
#define FIRE "spawn shot at=2,0 dir=0\n"
#define TWO_FOES "actor kind=foe at=5,0\nactor kind=foe at=5,0\n"

static const struct story FIGHTS[] = {
    /* Two shots, one foe; one shot, two foes. */
    {"......",
     "on start\n" FIRE FIRE "end\n" SHOT "actor at=5,0\non touch shot\nremove self" LOG(1), 1},
    {"......", "on start\n" FIRE FIRE "end\n" SHOT "actor at=5,0\non touch shot\nhide self" LOG(1),
     1},
    {"......",
     "on start\n" FIRE "end\n" SHOT "kind foe\non touch shot\nremove other" LOG(1) TWO_FOES, 1},

    /* Both sides of the touch that removes them run, with all their handlers. */
    {"......",
     "on start\n" FIRE "end\n" SHOT "on touch foe" LOG(
         3) "kind foe\non touch shot\nremove other\nremove self" LOG(1) "on touch shot" LOG(2)
         TWO_FOES,
     123},

    /* A blast that lasts a tick hits all that is under it, unless a touch removes it. */
    {"......",
     "on start\nspawn blast at=5,0\nend\nkind blast\non start\nremove self\nend\n"
     "kind foe\non touch blast" LOG(1) TWO_FOES,
     11},
    {"......",
     "on start\nspawn blast at=5,0\nend\nkind blast\non start\nremove self\nend\n"
     "kind foe\non touch blast\nremove other" LOG(1) TWO_FOES,
     1},

    /* Nor does a removed actor start anything else. */
    {"......", "on start\nremove foe\nend\nactor foe at=5,0\non start" LOG(1) "on every 1" LOG(2),
     0},
};

TEST_EACH(the_removed_act_no_more, LENGTH(FIGHTS))
{
    ck_assert_int_eq(n_after(corridor("walk", FIGHTS[_i].row, FIGHTS[_i].rest), 30), FIGHTS[_i].n);
}

/* A floor of tiles, and a wall at its right end. */
static koma_world *hall(const char *model, const char *settings)
{
    char rest[256];
    snprintf(rest, sizeof rest, "var n\nplayer at=0,0 move=%s %s\non wall\nset n += 1\nend\n",
             model, settings);
    koma_world *world = world_in_room(10, 2, rest);
    for (int32_t column = 0; column < 10; column++)
        koma_world_set_tile(world, column, 1, '#');
    koma_world_set_tile(world, 9, 0, '#');
    press(world, KOMA_DOWN);
    return world;
}

static const char *const SLIDERS[] = {"rect=20,28", "circle=10", "circle=3 speed=19",
                                      "rect=4,6 speed=31"};

TEST_EACH(sliding_into_a_corner_is_a_second_hit_with_both_normals, 3 * LENGTH(SLIDERS))
{
    koma_world *world = hall(MODELS[_i % 3], SLIDERS[_i / 3]);
    ck_assert_int_eq(n_after(world, 30), 1);
    press(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 400), 2);

    koma_touch touch;
    uint32_t cursor = 0;
    ck_assert(koma_world_next_touch(world, &cursor, &touch));
    assert_vec(touch.normal, -0.70711, -0.70711);
}

TEST(the_normal_in_a_corner_owes_nothing_to_another_actors_touch)
{
    koma_world *world = hall("walk", "\nactor at=0,0 solid move=heading dir=180 ignore=player");
    press(world, KOMA_RIGHT);
    run(world, 400);

    koma_touch touch;
    uint32_t cursor = 0;
    ck_assert(koma_world_next_touch(world, &cursor, &touch));
    assert_vec(touch.normal, -0.70711, -0.70711);
    ck_assert(koma_world_next_touch(world, &cursor, &touch));
    assert_vec(touch.normal, 1, 0);
}

TEST(a_shot_hits_a_thick_wall_once)
{
    koma_world *world = corridor(
        "walk", "..###..", "actor at=1,0 move=heading dir=0 speed=5 circle=4\non wall" LOG(1));
    ck_assert_int_eq(n_after(world, 60), 1);
}

TEST(rolling_off_a_ledge_is_no_new_hit)
{
    koma_world *world = world_in_room(9, 30,
                                      "var n\nplayer at=1,0 move=accel circle=14 max-speed=1\n"
                                      "on wall\nset n += 1\nend\n");
    koma_world_set_tile(world, 1, 1, '#');
    press(world, KOMA_DOWN);
    run(world, 20);
    press(world, KOMA_RIGHT);
    ck_assert_int_eq(n_after(world, 120), 1);
    ck_assert_int_gt(player_of(world).at.y, KOMA_TILE);
}

TEST(a_player_who_is_reading_cannot_be_shoved)
{
    koma_world *world = world_in_room(9, 3,
                                      "player at=4,1\non start\nsay \"Hello\"\nend\n"
                                      "actor ram at=1,1 move=heading dir=0 speed=2 solid\n");
    const koma_vec before = player_of(world).at;
    run(world, 90);
    ck_assert_int_eq(player_of(world).at.x, before.x);
    ck_assert_int_eq(actor_named(world, "ram").at.x, before.x - UNITS(20));
}
