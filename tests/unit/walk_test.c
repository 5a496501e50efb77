#include <math.h>
#include <stdio.h>

#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char DOORWAY[] = "koma-map 1\ntile .\ntile # solid\nscene s\n"
                              "|...#...\n|...#...\n|.......\n|...#...\n|...#...\n";

static koma_world *world_at_doorway(const char *player)
{
    char text[256];
    snprintf(text, sizeof text, "%splayer %s\n", DOORWAY, player);
    return world_from(text);
}

TEST_EACH(eight_directions_cover_the_same_distance, 8)
{
    static const int32_t AXES[][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                      {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    koma_world *world = world_in_room(21, 21, "player at=10,10");
    if (AXES[_i][0])
        press(world, AXES[_i][0] > 0 ? KOMA_RIGHT : KOMA_LEFT);
    if (AXES[_i][1])
        press(world, AXES[_i][1] > 0 ? KOMA_DOWN : KOMA_UP);
    run(world, 100);
    const koma_actor player = player_of(world);
    ck_assert_double_eq_tol(hypot(player.at.x - UNITS(336), player.at.y - UNITS(336)) / KOMA_UNIT,
                            200, 0.01);
    ck_assert_int_eq(player.dir, UNITS(45 * _i));
}

TEST(dash_toggles_four_more_from_the_tick_of_its_press)
{
    koma_world *world = world_in_room(20, 3, "player at=1,1");
    press(world, KOMA_RIGHT);
    tap(world, KOMA_DASH);
    run(world, 10);
    assert_vec(player_of(world).at, 108, 48);
    tap(world, KOMA_DASH);
    run(world, 10);
    assert_vec(player_of(world).at, 128, 48);
}

TEST(a_walker_keeps_its_facing_while_action_is_held_and_when_it_stops)
{
    koma_world *world = world_in_room(9, 9, "player at=4,4 dir=180");
    press(world, KOMA_ACTION);
    press(world, KOMA_DOWN);
    run(world, 5);
    ck_assert_int_eq(player_of(world).dir, UNITS(180));
    release(world, KOMA_ACTION);
    run(world, 1);
    release(world, KOMA_DOWN);
    run(world, 3);
    ck_assert_int_eq(player_of(world).dir, UNITS(90));
    assert_vec(player_of(world).at, 144, 156);
}

TEST(the_held_pointer_overrides_buttons_and_the_walker_rests_within_16_units)
{
    koma_world *world = world_in_room(9, 9, "player at=1,1");
    press(world, KOMA_LEFT);
    press_pointer(world, 48 + 60, 48 + 80);
    run(world, 60);
    assert_vec(player_of(world).at, 48 + 50.4, 48 + 67.2);
    ck_assert_double_eq_tol(player_of(world).dir / (double)KOMA_DEGREE, 53.13, 0.01);
}

TEST(a_bump_slows_a_walker_for_twelve_ticks)
{
    koma_world *world = world_in_room(9, 3, "player at=4,1\nactor rock at=5,1 rect=20,28 solid");
    press(world, KOMA_RIGHT);
    run(world, 20);
    assert_vec(player_of(world).at, 156, 48);
    release(world, KOMA_RIGHT);
    press(world, KOMA_LEFT);
    run(world, 12);
    assert_vec(player_of(world).at, 144, 48);
    run(world, 1);
    assert_vec(player_of(world).at, 142, 48);
}

TEST(a_bump_wears_off_while_a_cutscene_holds_the_walker)
{
    koma_world *world = world_in_room(
        9, 3, "player at=4,1\nactor guard at=5,1 solid\non touch cutscene\nwait 30\nend");
    press(world, KOMA_RIGHT);
    run(world, 20);
    release(world, KOMA_RIGHT);
    run(world, 17);
    assert_vec(player_of(world).at, 156, 48);
    press(world, KOMA_LEFT);
    run(world, 1);
    assert_vec(player_of(world).at, 154, 48);
}

TEST(tiles_do_not_bump)
{
    koma_world *world = world_at_doorway("at=2,0");
    press(world, KOMA_RIGHT);
    run(world, 20);
    assert_vec(player_of(world).at, 86, 16);
    release(world, KOMA_RIGHT);
    press(world, KOMA_LEFT);
    run(world, 1);
    assert_vec(player_of(world).at, 84, 16);
}

TEST_EACH(a_walker_off_centre_is_eased_through_a_doorway, 2 * 33)
{
    char player[64];
    snprintf(player, sizeof player, "at=1,%.5f %s", 2 + (_i % 33 - 16) / 32.0,
             _i < 33 ? "" : "circle=12");
    koma_world *world = world_at_doorway(player);
    press(world, KOMA_RIGHT);
    run(world, 70);
    ck_assert_int_gt(player_of(world).at.x, UNITS(160));
}

TEST(a_walker_whose_centre_faces_the_wall_is_not_eased)
{
    koma_world *world = world_at_doorway("at=1,1.4375");
    press(world, KOMA_RIGHT);
    run(world, 70);
    assert_vec(player_of(world).at, 86, 62);
}

TEST_EACH(the_probe_reaches_32_units_or_an_actors_reach, 5)
{
    static const struct {
        const char *settings;
        int32_t acted;
    } CASES[] = {
        {"at=2.25,1", 1}, {"at=2.3125,1", 0}, {"at=3,1 reach=64", 1}, {"at=0,1", 0}, {"at=1,2", 0}};
    char text[256];
    snprintf(text, sizeof text,
             "var acted 0\nplayer at=1,1 dir=0\nactor sign rect=16,16 %s\non action\nset acted += "
             "1\nend",
             CASES[_i].settings);
    koma_world *world = world_in_room(9, 3, text);
    tap(world, KOMA_ACTION);
    run(world, 2);
    ck_assert_int_eq(var_named(world, "acted"), CASES[_i].acted);
}

TEST(the_probe_triggers_only_the_nearest_actor_that_has_a_handler)
{
    koma_world *world =
        world_in_room(9, 3,
                      "var acted 0\nplayer at=1,1 dir=0\nactor dust at=1.25,1 circle=2\n"
                      "actor far at=1.875,1 circle=2\non action\nset acted += 1\nend\n"
                      "actor near at=1.625,1 circle=2\non action\nset acted += 10\nend");
    tap(world, KOMA_ACTION);
    run(world, 2);
    ck_assert_int_eq(var_named(world, "acted"), 10);
}

/* ---- Two handlers for one walker ---- */

static const char *const PATROL_PAUSES[] = {"", "wait 5", "wait 60"};

TEST_EACH(a_patrol_gives_way_to_another_handlers_walk_and_then_goes_on, LENGTH(PATROL_PAUSES))
{
    koma_world *world = world_in_room(
        10, 5,
        text_format("var done\nvar laps\nplayer at=1,1\non start\nwait 20\nwalk bob to 5,3\n"
                    "set done = bob.at == (5, 3)\nend\nactor bob at=8,1 solid\non start\n"
                    "while self.alive\n%s\nwalk self to 8,1\nset laps += done\nend\nend",
                    PATROL_PAUSES[_i]));
    run(world, 400);
    ck_assert_int_eq(var_named(world, "done"), 1);
    ck_assert_int_gt(var_named(world, "laps"), 0);
    assert_vec(actor_named(world, "bob").at, 272, 48);
}

TEST_EACH(a_patrol_that_has_given_way_still_ends_its_own_walk, 2)
{
    koma_world *world = world_in_room(
        10, 5,
        text_format("var dug\nplayer at=1,1\non start\nwait 20\nwalk bob to 2,3\nend\n"
                    "actor bob at=3,1 solid\non start\nwait %d\nwalk self to 8,1\nset dug = "
                    "self.column\nend",
                    _i ? 25 : 5));
    run(world, 400);
    ck_assert_int_eq(var_named(world, "dug"), 8);
}

#define ROUND "walk bob to 8,1\nset laps += done\nwalk bob to 6,1\n"

static const char *const LED_PATROLS[] = {
    "on start\nwhile 1\n" ROUND "end\nend\n",
    "on start\nwhile 1\nwait 25\n" ROUND "end\nend\n",
    "on every 25\n" ROUND "end\n",
    "on start\nwhile 1\nwait 25\ncall lap\nend\nend\nscript lap\n" ROUND "end\n",
};

TEST_EACH(so_does_a_patrol_that_the_scene_leads, 2 * LENGTH(LED_PATROLS))
{
    koma_world *world = world_in_room(
        10, 5,
        text_format("var done\nvar laps\n%splayer at=1,1\non start\nwait 20\nwalk bob to 5,3\n"
                    "set done = bob.at == (5, 3)\nend\nactor bob at=8,1 solid",
                    LED_PATROLS[_i / 2]));
    for (int32_t tick = 0; tick < 300; tick++) {
        world = _i % 2 && tick < 90 ? world_reloaded(world, koma_world_describe(world).map) : world;
        run(world, 1);
    }
    ck_assert_int_eq(var_named(world, "done"), 1);
    ck_assert_int_gt(var_named(world, "laps"), 0);
}

TEST(an_actors_own_patrol_gives_way_to_one_that_the_scene_leads)
{
    koma_world *world =
        world_in_room(10, 5,
                      "var done\non every 50\nwalk bob to 5,3\nset done += bob.at == (5, 3)\nend\n"
                      "actor bob at=8,1 solid\non every 10\nwalk self to 8,1\nend");
    run(world, 140);
    ck_assert_int_eq(var_named(world, "done"), 1);
}
