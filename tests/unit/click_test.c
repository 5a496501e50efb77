#include <math.h>
#include <stdio.h>

#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char *const MODELS[] = {"walk", "grid", "accel", "thrust"};

static koma_world *maze_with(const char *model, const char *statements)
{
    char text[512];
    snprintf(text, sizeof text,
             "koma-map 1\ntile .\ntile # solid\nvar acted 0\nscene s\n"
             "|..#....#.\n|..#.##.#.\n|..#.#..#.\n|....#..#.\nplayer at=0,0 move=%s\n%s\n",
             model, statements);
    return world_from(text);
}

static void click(koma_world *world, int32_t x, int32_t y)
{
    press_pointer(world, x, y);
    release(world, KOMA_POINTER);
}

TEST_EACH(a_click_sets_a_standing_target_in_every_model, 4)
{
    char player[64];
    snprintf(player, sizeof player, "player at=2,2 move=%s", MODELS[_i]);
    koma_world *world = world_in_room(20, 12, player);
    click(world, 464, 272);
    run(world, 1500);
    const koma_actor now = player_of(world);
    ck_assert_double_le(hypot(now.at.x - UNITS(464), now.at.y - UNITS(272)),
                        _i < 2 ? 0 : UNITS(16));
    assert_vec(now.velocity, 0, 0);
}

TEST_EACH(a_click_takes_the_shortest_way_round_walls, 2)
{
    koma_world *world = maze_with(MODELS[_i], "");
    click(world, 208, 112);
    run(world, 15 * 16 + 12);
    assert_vec(player_of(world).at, 208, 112);
}

TEST_EACH(a_click_out_of_reach_leads_as_near_as_there_is_a_way, 2)
{
    koma_world *world = maze_with(MODELS[_i], "");
    click(world, 304, 112);
    run(world, 400);
    assert_vec(player_of(world).at, _i ? 208 : 214, 112);
}

TEST_EACH(a_way_goes_round_a_thin_wall, 2)
{
    koma_world *world = maze_with(MODELS[_i], "actor fence at=0.5,0 segment=0,-16,0,80 solid");
    click(world, 48, 16);
    run(world, 200);
    assert_vec(player_of(world).at, 48, 16);
}

TEST_EACH(a_clicked_actor_is_acted_on_once_the_player_is_there, 2)
{
    koma_world *world =
        maze_with(MODELS[_i], "actor sage at=6,3 solid\non action\nset acted += 1\nend");
    click(world, 210, 110);
    run(world, 100);
    ck_assert_int_eq(var_named(world, "acted"), 0);
    run(world, 300);
    ck_assert_int_eq(var_named(world, "acted"), 1);
}

TEST(a_ripple_that_touches_the_player_acts_at_once_and_only_once)
{
    koma_world *world =
        maze_with("walk", "actor sage at=1,0 solid\non action\nset acted += 1\nend");
    click(world, 36, 16);
    run(world, 1);
    ck_assert_int_eq(var_named(world, "acted"), 1);
    run(world, 60);
    ck_assert_int_eq(var_named(world, "acted"), 1);
}

TEST_EACH(a_press_longer_than_15_ticks_is_no_click, 2)
{
    koma_world *world = world_in_room(20, 12, "player at=1,1");
    press_pointer(world, 400, 48);
    run(world, 15 + _i);
    release(world, KOMA_POINTER);
    run(world, 200);
    assert_vec(player_of(world).at, _i ? 80 : 400, 48);
}

TEST(a_direction_cancels_a_click)
{
    koma_world *world = world_in_room(20, 12, "player at=1,1");
    click(world, 400, 48);
    run(world, 10);
    tap(world, KOMA_DOWN);
    run(world, 50);
    assert_vec(player_of(world).at, 68, 50);
}

TEST(a_grid_player_goes_round_a_crate_but_pushes_one_that_is_clicked)
{
    koma_world *world =
        world_in_room(20, 12, "player at=1,1 move=grid\nactor crate at=3,1 solid pushable");
    click(world, 176, 48);
    run(world, 200);
    assert_vec(player_of(world).at, 176, 48);
    assert_vec(actor_named(world, "crate").at, 112, 48);
    click(world, 112, 48);
    run(world, 200);
    assert_vec(actor_named(world, "crate").at, 80, 48);
}

TEST(a_script_walks_an_actor_farther_than_one_search_reaches)
{
    koma_world *world = world_in_room(
        200, 3,
        "player at=0,0\nactor post at=100,1 solid\nactor courier at=1,1 solid speed=8\n"
        "on start\nwalk self to 199,1\nend");
    run(world, 900);
    assert_vec(actor_named(world, "courier").at, 6384, 48);
}
