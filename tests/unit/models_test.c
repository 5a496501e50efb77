/* The models other than walk and grid. */
#include <math.h>

#include <stdlib.h>
#include <string.h>

#include "core/world/world.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static double units_long(koma_vec v)
{
    return hypot(v.x, v.y) / KOMA_UNIT;
}

TEST(accel_gives_speed_12_and_distance_366_in_a_second_and_then_coasts)
{
    koma_world *world = world_in_room(40, 3, "player at=1,1 move=accel");
    press(world, KOMA_RIGHT);
    run(world, 60);
    assert_vec(player_of(world).velocity, 12, 0);
    assert_vec(player_of(world).at, 48 + 366, 48);
    release(world, KOMA_RIGHT);
    run(world, 10);
    assert_vec(player_of(world).at, 48 + 366 + 120, 48);
}

TEST(max_speed_bounds_the_length_of_the_velocity)
{
    koma_world *world = world_in_room(40, 40, "player at=1,1 move=accel max-speed=5");
    press(world, KOMA_RIGHT);
    press(world, KOMA_DOWN);
    run(world, 60);
    ck_assert_double_eq_tol(units_long(player_of(world).velocity), 5, 0.001);
}

TEST(drag_brings_an_actor_to_a_full_stop)
{
    koma_world *world = world_in_room(40, 3, "player at=1,1 move=accel drag=0.05");
    tap(world, KOMA_RIGHT);
    run(world, 1);
    assert_vec(player_of(world).velocity, 0.19, 0);
    run(world, 200);
    assert_vec(player_of(world).velocity, 0, 0);
}

TEST(thrust_turns_by_a_twentieth_of_a_radian_and_then_fires)
{
    koma_world *world = world_in_room(9, 9, "player at=4,4 move=thrust dir=0");
    press(world, KOMA_RIGHT);
    press(world, KOMA_UP);
    run(world, 1);
    const koma_actor player = player_of(world);
    ck_assert_double_eq_tol(player.dir / (double)KOMA_DEGREE, 2.865, 0.001);
    assert_vec(player.velocity, 0.05 * cos(0.05), 0.05 * sin(0.05));
}

TEST_EACH(bounce_sets_what_a_wall_gives_back_and_leaves_the_other_axis, 3)
{
    static const char *const PLAYERS[] = {"player at=1,1 move=accel",
                                          "player at=1,1 move=accel bounce=0.5",
                                          "player at=1,1 move=accel bounce=1"};
    koma_world *world = world_in_room(3, 9, PLAYERS[_i]);
    koma_actor player = player_of(world);
    player.velocity = (koma_vec){UNITS(8), UNITS(1)};
    koma_actor_set(world, koma_world_player(world), &player);
    run(world, 6);
    assert_vec(player_of(world).velocity, -4 * _i, 1);
}

TEST(a_heading_actor_reflects_its_heading_and_keeps_its_speed)
{
    koma_world *world = world_in_room(
        4, 20,
        "player at=0,19\nactor ball at=2,1 circle=5 solid move=heading dir=45 speed=3 bounce=1");
    run(world, 30);
    ck_assert_int_eq(actor_named(world, "ball").dir, UNITS(135));
    ck_assert_double_eq_tol(units_long(actor_named(world, "ball").velocity), 3, 0.001);
}

TEST(a_wanderer_goes_at_speed_2_and_turns_about_every_second)
{
    koma_world *world =
        world_in_room(60, 60, "player at=0,0\nactor cat at=30,30 circle=10 solid move=wander");
    int32_t turns = 0;
    for (int32_t tick = 0; tick < 6000; tick++) {
        const koma_fixed before = actor_named(world, "cat").dir;
        run(world, 1);
        turns += actor_named(world, "cat").dir != before;
        ck_assert_double_eq_tol(units_long(actor_named(world, "cat").velocity), 2, 0.001);
    }
    ck_assert(turns > 90 && turns < 110);
}

TEST(a_wanderer_rests_if_the_map_asks)
{
    koma_world *world =
        world_in_room(60, 60, "player at=0,0\nactor cat at=30,30 solid move=wander rest=120");
    int32_t resting = 0;
    for (int32_t tick = 0; tick < 215; tick++) {
        run(world, 1);
        resting += tick < 150 && units_long(actor_named(world, "cat").velocity) == 0;
    }
    ck_assert(resting >= 60 && resting <= 120);
}

TEST(adding_an_actor_does_not_change_anothers_path)
{
    koma_world *alone =
        world_in_room(60, 60, "player at=0,0\nactor cat at=40,40 solid move=wander");
    koma_world *joined = world_in_room(
        60, 60,
        "player at=0,0\nactor dog at=9,9 solid move=wander\nactor cat at=40,40 solid move=wander");
    run(alone, 200);
    run(joined, 200);
    ck_assert_int_eq(actor_named(alone, "cat").at.x, actor_named(joined, "cat").at.x);
    ck_assert_int_ne(actor_named(joined, "cat").dir, actor_named(joined, "dog").dir);
}

TEST(a_chaser_goes_only_toward_a_target_in_sight)
{
    koma_world *world =
        world_in_room(20, 9,
                      "player at=1,1\nactor near at=5,1 move=chase target=player sight=128\n"
                      "actor far at=1,6 move=chase target=player sight=128");
    run(world, 10);
    assert_vec(actor_named(world, "near").at, 156, 48);
    assert_vec(actor_named(world, "far").at, 48, 208);
}

TEST(an_actor_that_a_script_sets_chasing_goes_for_the_player)
{
    koma_world *world = world_in_room(
        20, 9, "player at=1,1\nactor dog at=5,1\non start\nset self.move = chase\nend");
    run(world, 11);
    assert_vec(actor_named(world, "dog").at, 156, 48);
}

TEST(a_slight_drag_lets_an_actor_coast_as_far_as_exact_arithmetic_does)
{
    koma_world *world = world_in_room(40, 3, "player at=1,1 move=accel drag=0.002");
    tap(world, KOMA_RIGHT);
    run(world, 600);
    const double exact = 0.2 * 0.998 * (1 - pow(0.998, 600)) / 0.002;
    ck_assert_double_eq_tol(player_of(world).at.x / (double)KOMA_UNIT - 48, exact, exact / 200);
}

TEST(a_heading_actor_that_bounces_to_a_stop_keeps_facing_along_its_line)
{
    koma_world *world = world_in_room(
        3, 1, "player at=2,0\nactor ball at=0,0 rect=20,32 solid move=heading dir=270 bounce=0.25");
    run(world, 30);
    ck_assert_int_eq(actor_named(world, "ball").speed, 0);
    ck_assert_int_eq(actor_named(world, "ball").dir % UNITS(180), UNITS(90));
}

TEST(a_chaser_with_no_limit_to_its_sight_sees_across_the_largest_scene)
{
    const size_t side = 8192;
    static const char HEAD[] = "koma-map 1\ntile .\nscene vast\n";
    static const char TAIL[] = "player at=0,0\nactor far at=8191,8191 move=chase\n";
    char *text = malloc(sizeof HEAD + side * (side + 2) + sizeof TAIL);
    char *row = stpcpy(text, HEAD);
    for (size_t i = 0; i < side; i++, row += side + 2) {
        row[0] = '|';
        memset(row + 1, '.', side);
        row[side + 1] = '\n';
    }
    memcpy(row, TAIL, sizeof TAIL);
    koma_world *world = world_from(text);
    free(text);
    run(world, 1);
    assert_vec(actor_named(world, "far").velocity, -1.4142, -1.4142);
}
