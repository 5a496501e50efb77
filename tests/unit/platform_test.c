/* The platform model, case by case. */
#include <stdio.h>

#include "core/base/array.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum {
    /* Where the default body's centre is when it stands on the floor of `stage`. */
    FLOOR_Y = 6 * 32 - 14
};

/* A pit at columns 8 and 9, a block at 16, and a one-way ledge two tiles up at 2 to 4. */
static koma_world *stage(const char *player, const char *statements)
{
    char text[2048];
    snprintf(text, sizeof text,
             "koma-map 1\nvar n\ntile .\ntile # solid\ntile - oneway\nscene stage\n"
             "|..............................\n"
             "|..............................\n"
             "|..............................\n"
             "|..............................\n"
             "|..---.........................\n"
             "|................#.............\n"
             "|########..####################\n"
             "|########..####################\n"
             "|########..####################\n"
             "player move=platform dir=0 %s\n%s\n",
             player, statements);
    koma_world *world = world_from(text);
    run(world, 5);
    return world;
}

static bool is_grounded(const koma_world *world)
{
    return !koma_world_controls(world).airborne;
}

static double height_of(const koma_world *world)
{
    return FLOOR_Y - (double)player_of(world).at.y / KOMA_UNIT;
}

static double highest_in(koma_world *world, int32_t ticks)
{
    double highest = height_of(world);
    for (; ticks > 0; ticks--) {
        run(world, 1);
        highest = height_of(world) > highest ? height_of(world) : highest;
    }
    return highest;
}

static void run_until_grounded_is(koma_world *world, bool grounded)
{
    for (int32_t ticks = 0; is_grounded(world) != grounded; ticks++) {
        ck_assert_int_lt(ticks, 600);
        run(world, 1);
    }
}

/* ---- Jumps ---- */

TEST_EACH(a_held_jump_clears_two_tiles_and_is_not_repeated, 2)
{
    koma_world *world = stage("at=12,5", "");
    press(world, _i ? KOMA_UP : KOMA_ACTION);
    ck_assert_double_eq_tol(highest_in(world, 50), 78.2, 0.001);
    ck_assert_double_eq(highest_in(world, 50), 0);
}

TEST(a_jump_is_higher_the_longer_it_is_held)
{
    double last = 0;
    for (int32_t ticks = 1; ticks <= 21; ticks += 5) {
        koma_world *world = stage("at=12,5", "");
        press(world, KOMA_UP);
        run(world, ticks);
        release(world, KOMA_UP);
        const double height = highest_in(world, 50);
        ck_assert_double_gt(height, last);
        ck_assert(ticks > 1 || height < 32);
        last = height;
    }
}

TEST_EACH(a_jump_works_for_six_ticks_after_a_ledge, 8)
{
    koma_world *world = stage("at=7,5", "");
    press(world, KOMA_RIGHT);
    run_until_grounded_is(world, false);
    run(world, _i);
    press(world, KOMA_UP);
    run(world, 1);
    ck_assert_int_eq(player_of(world).velocity.y < 0, _i < 6);
}

TEST_EACH(a_press_is_kept_for_six_ticks_before_a_landing, 8)
{
    koma_world *world = stage("at=12,0", "");
    koma_world *twin = stage("at=12,0", "");
    run_until_grounded_is(twin, true);
    run(world, (int32_t)(koma_world_tick(twin) - koma_world_tick(world)) - _i);
    press(world, KOMA_ACTION);
    run(world, _i + 1);
    ck_assert_int_eq(player_of(world).velocity.y < 0, _i <= 6);
}

TEST(a_ceiling_ends_a_jump)
{
    koma_world *world = stage("at=12,5", "actor roof at=12,3 solid rect=32,32");
    press(world, KOMA_UP);
    ck_assert_double_eq(highest_in(world, 24), 36);
    ck_assert(is_grounded(world));
}

TEST_EACH(a_fall_has_a_top_speed, 2)
{
    koma_world *world = world_in_room(
        3, 60, _i ? "player at=1,0 move=platform max-speed=4" : "player at=1,0 move=platform");
    run(world, 100);
    assert_vec(player_of(world).velocity, 0, _i ? 4 : 9.6);
}

TEST(action_talks_to_someone_ahead_and_does_not_jump)
{
    koma_world *world = stage("at=12,5", "actor sign at=13,5\non action\n set n = 1\nend");
    press(world, KOMA_ACTION);
    ck_assert_double_eq(highest_in(world, 10), 0);
    ck_assert_int_eq(var_named(world, "n"), 1);
}

TEST(the_player_falls_while_a_window_is_open)
{
    koma_world *world = stage("at=12,0", "on start\n say \"Hello\"\nend");
    run(world, 60);
    ck_assert_double_eq(height_of(world), 0);
}

/* ---- Scripts ---- */

TEST(a_spring_is_not_cut_short_by_the_buttons)
{
    koma_world *world = stage("at=12,5", "on press up\n set self.vy = -9\nend");
    tap(world, KOMA_UP);
    ck_assert_double_eq_tol(highest_in(world, 60), 6.7 + 130.5, 0.001);
}

TEST(a_knock_back_holds_against_the_run)
{
    koma_world *world = stage("at=22,5", "on press right\n set self.vx = -5\nend");
    press(world, KOMA_RIGHT);
    run(world, 13);
    assert_vec(player_of(world).velocity, -5, 0);
    run(world, 15);
    assert_vec(player_of(world).velocity, 2, 0);
}

TEST(scripts_read_grounded)
{
    koma_world *world = stage("at=12,3", "on every 1\n set n = self.grounded\nend");
    ck_assert_int_eq(var_named(world, "n"), 0);
    run(world, 30);
    ck_assert_int_eq(var_named(world, "n"), 1);
}

TEST(an_own_variable_named_grounded_wins)
{
    koma_world *world =
        stage("at=12,5", "var self.grounded 7\non every 1\n set n = self.grounded\nend");
    ck_assert_int_eq(var_named(world, "n"), 7);
}

/* ---- Floors ---- */

static const char *const LEDGES[][2] = {
    {"at=3,5", ""},
    {"at=12,5", "actor ledge at=12,4 segment=32,-16,-32,-16 oneway"},
};

TEST_EACH(a_one_way_floor_is_jumped_through_stood_on_and_dropped_through, LENGTH(LEDGES))
{
    koma_world *world = stage(LEDGES[_i][0], LEDGES[_i][1]);
    press(world, KOMA_UP);
    run(world, 60);
    ck_assert_double_eq(height_of(world), 64);
    tap(world, KOMA_DOWN);
    run(world, 40);
    ck_assert_double_eq(height_of(world), 0);
    tap(world, KOMA_DOWN);
    run(world, 1);
    ck_assert(is_grounded(world));
}

/* It presses on the floor by the least amount that a position can hold. */
TEST_EACH(a_one_way_floor_holds_under_the_least_gravity, LENGTH(LEDGES))
{
    char player[64];
    snprintf(player, sizeof player, "at=%d,3 rect=20,32 gravity=%f", _i ? 12 : 3, 1.0 / KOMA_UNIT);
    koma_world *world = stage(player, LEDGES[_i][1]);
    run(world, 60);
    ck_assert_int_eq(player_of(world).at.y, UNITS(4 * 32 - 16));
}

TEST_EACH(a_jump_that_falls_short_of_a_one_way_floor_comes_back_down, LENGTH(LEDGES))
{
    koma_world *world = stage(LEDGES[_i][0], LEDGES[_i][1]);
    press(world, KOMA_UP);
    run(world, 10);
    release(world, KOMA_UP);
    const double highest = highest_in(world, 60);
    ck_assert(highest > 50 && highest < 64);
    ck_assert_double_eq(height_of(world), 0);
}

TEST_EACH(a_slope_is_stood_on_and_run_up_and_down_without_leaving_it, 2)
{
    koma_world *world = stage(_i ? "at=20,5 circle=14" : "at=20,5",
                              "actor hill at=24,5 solid polygon=-64,16,0,-48,64,16");
    for (int32_t tick = 0; tick < 140; tick++) {
        if (tick == 0 || tick == 60)
            press(world, KOMA_RIGHT);
        if (tick == 45)
            release(world, KOMA_RIGHT);
        const koma_vec before = player_of(world).at;
        run(world, 1);
        ck_assert_msg(is_grounded(world), "in the air at tick %d", tick);
        ck_assert(tick != 55 || (player_of(world).at.x == before.x && height_of(world) > 20));
    }
    ck_assert_double_eq(height_of(world), 0);
}

TEST(one_that_is_wedged_can_jump_out)
{
    koma_world *world = stage("at=24,2", "actor a at=24,5 solid segment=0,0,-30,-90\n"
                                         "actor b at=24,5 solid segment=0,0,30,-90");
    run(world, 60);
    const double wedged = height_of(world);
    press(world, KOMA_UP);
    ck_assert_double_gt(highest_in(world, 30), wedged + 64);
}

/* ---- Riding ---- */

static const char *const LIFTS[] = {
    "move=heading dir=0 speed=1.5 bounce=1",
    "move=velocity\non every 50\n set self.vy = 1 - 2 * (self.vy > 0)\nend",
    "\non start\n wait 20\n walk self to there\n walk self to back\nend\n"
    "marker there at=22,1\nmarker back at=24,4",
    "move=grid\non start\n wait 20\n walk self to there\nend\nmarker there at=24,1",
};

TEST_EACH(a_lift_carries_its_rider_and_goes_as_it_would_without_one, LENGTH(LIFTS))
{
    char lift[512];
    snprintf(lift, sizeof lift, "actor lift at=24,3 solid rect=32,16 %s", LIFTS[_i]);
    koma_world *world = stage("at=24,2.3", lift);
    koma_world *empty = stage("at=1,5", lift);
    const koma_vec start = actor_named(world, "lift").at;
    const koma_fixed offset = player_of(world).at.x - start.x;
    bool went_far = false;
    for (int32_t tick = 0; tick < 200; tick++) {
        run(world, 1);
        run(empty, 1);
        const koma_vec at = actor_named(world, "lift").at;
        ck_assert_int_eq(at.x, actor_named(empty, "lift").at.x);
        ck_assert_int_eq(at.y, actor_named(empty, "lift").at.y);
        ck_assert_int_eq(player_of(world).at.x, at.x + offset);
        ck_assert_int_eq(player_of(world).at.y, at.y - UNITS(22));
        ck_assert(is_grounded(world));
        went_far |= abs(at.x - start.x) + abs(at.y - start.y) > KOMA_TILE;
    }
    ck_assert(went_far);
}

TEST(a_stack_rides_together)
{
    koma_world *world = stage(
        "at=24,1.4", "actor crate at=24,2.3 move=platform pushable\n"
                     "actor lift at=24,3 solid rect=64,16 move=heading dir=20 speed=1 bounce=1");
    run(world, 10);
    const koma_fixed offset = player_of(world).at.x - actor_named(world, "lift").at.x;
    for (int32_t tick = 0; tick < 250; tick++) {
        run(world, 1);
        ck_assert_int_eq(player_of(world).at.x, actor_named(world, "lift").at.x + offset);
        ck_assert_int_eq(player_of(world).at.y, actor_named(world, "lift").at.y - UNITS(50));
    }
}

/* ---- Others, clicks and walks ---- */

TEST_EACH(an_enemy_falls_and_runs_and_with_bounce_turns_at_walls, 2)
{
    koma_world *world = stage("at=1,5", _i ? "actor foe at=18,2 move=platform dir=180 bounce=1"
                                           : "actor foe at=19,4 move=platform dir=180");
    run(world, 150);
    const koma_actor foe = actor_named(world, "foe");
    ck_assert_int_eq(foe.at.y, UNITS(FLOOR_Y));
    assert_vec(foe.velocity, _i ? (foe.dir ? -2 : 2) : 0, 0);
    ck_assert(_i || foe.at.x == UNITS(17 * 32 + 10));
}

TEST(a_crate_is_pushed_at_half_the_speed_and_falls_into_a_pit)
{
    koma_world *world = stage("at=5,5", "actor crate at=6,5 move=platform pushable");
    press(world, KOMA_RIGHT);
    run(world, 20);
    const koma_fixed before = actor_named(world, "crate").at.x;
    run(world, 20);
    ck_assert_int_eq(actor_named(world, "crate").at.x - before, UNITS(20));
    run(world, 80);
    ck_assert_int_gt(actor_named(world, "crate").at.y, UNITS(FLOOR_Y + 32));
}

static void click_and_wait(koma_world *world, int32_t column, int32_t row)
{
    press_pointer(world, column * 32 + 16, row * 32 + 16);
    run(world, 2);
    release(world, KOMA_POINTER);
    run(world, 1);
    for (int32_t ticks = 0; koma_world_controls(world).walking; ticks++) {
        ck_assert_int_lt(ticks, 600);
        run(world, 1);
    }
}

TEST(a_click_leads_over_a_pit_and_a_block_and_up_and_down_a_ledge)
{
    koma_world *world = stage("at=6,5", "");
    click_and_wait(world, 18, 5);
    assert_vec(player_of(world).at, 18 * 32 + 16, FLOOR_Y);
    world = stage("at=6,5", "");
    click_and_wait(world, 3, 3);
    assert_vec(player_of(world).at, 3 * 32 + 16, FLOOR_Y - 64);
    click_and_wait(world, 3, 5);
    assert_vec(player_of(world).at, 3 * 32 + 16, FLOOR_Y);
}

TEST(a_click_out_of_reach_is_one_jump)
{
    koma_world *world = stage("at=12,5", "on wall\n set n += 1\nend");
    const int32_t landings = var_named(world, "n");
    click_and_wait(world, 12, 0);
    run(world, 60);
    ck_assert_int_eq(var_named(world, "n"), landings + 1);
}

TEST(a_walk_jumps_what_is_in_the_way_and_then_stands)
{
    koma_world *world = stage("at=1,5", "marker there at=19,5\nactor friend at=6,5 move=platform\n"
                                        "on start\n walk self to there\n set n = 1\nend");
    run(world, 400);
    ck_assert_int_eq(var_named(world, "n"), 1);
    assert_vec(actor_named(world, "friend").at, 19 * 32 + 16, FLOOR_Y);
}

/* The body reaches 10 units from its centre, and has one unit left on the floor. The places are 9,
 * 10 and 11 units ahead. */
TEST_EACH(a_walk_jumps_at_an_edge_only_for_a_place_beyond_the_body, 3)
{
    char walk[128];
    snprintf(walk, sizeof walk,
             "on start\nwait 20\nwalk self to there\nend\nmarker there at=%.5f,5",
             8 + (2 + _i) / 32.0);
    koma_world *world = stage("at=7.78125,5 rect=20,28", walk);
    run(world, 10);
    ck_assert(is_grounded(world));
    ck_assert_int_eq(highest_in(world, 30) > 0, _i == 2);
}
