#include "tests/support/test.h"
#include "tests/support/worlds.h"

TEST_EACH(a_tap_is_one_step_of_16_ticks_or_6_when_dashing, 2)
{
    koma_world *world = world_in_room(9, 3, "player at=1,1 move=grid");
    if (_i)
        tap(world, KOMA_DASH);
    tap(world, KOMA_RIGHT);
    run(world, _i ? 5 : 15);
    assert_vec(player_of(world).at, 78, 48);
    run(world, 1);
    assert_vec(player_of(world).at, 80, 48);
    run(world, 40);
    assert_vec(player_of(world).at, 80, 48);
}

TEST(held_steps_follow_with_no_pause_and_a_diagonal_takes_no_longer)
{
    koma_world *world = world_in_room(9, 9, "player at=1,1 move=grid");
    press(world, KOMA_RIGHT);
    press(world, KOMA_DOWN);
    run(world, 48);
    assert_vec(player_of(world).at, 144, 144);
}

TEST_EACH(a_blocked_diagonal_tries_the_axis_pressed_first, 2)
{
    koma_world *world = world_from(
        "koma-map 1\ntile .\ntile # solid\nscene s\n|..\n|.#\nplayer at=0,0 move=grid\n");
    press(world, _i ? KOMA_DOWN : KOMA_RIGHT);
    press(world, _i ? KOMA_RIGHT : KOMA_DOWN);
    run(world, 16);
    assert_vec(player_of(world).at, _i ? 16 : 48, _i ? 48 : 16);
}

TEST(a_diagonal_cuts_no_corner_even_for_a_tiny_actor)
{
    koma_world *world = world_from(
        "koma-map 1\ntile .\ntile # solid\nscene s\n|.#\n|..\nplayer at=0,0 move=grid circle=1\n");
    press(world, KOMA_RIGHT);
    press(world, KOMA_DOWN);
    run(world, 16);
    assert_vec(player_of(world).at, 16, 48);
}

TEST(a_blocked_step_turns_the_actor_and_touches_the_blocker)
{
    koma_world *world =
        world_in_room(9, 3,
                      "var touched 0\nplayer at=1,1 move=grid\nactor post at=2,1 circle=4 solid\n"
                      "on touch\nset touched += 1\nend");
    tap(world, KOMA_RIGHT);
    run(world, 20);
    assert_vec(player_of(world).at, 48, 48);
    ck_assert_int_eq(player_of(world).dir, 0);
    ck_assert_int_eq(var_named(world, "touched"), 1);
}

TEST(a_crate_is_pushed_tile_by_tile_until_another_leaves_no_room)
{
    koma_world *world =
        world_in_room(9, 3,
                      "player at=1,1 move=grid\nactor crate at=2,1 rect=32,32 solid pushable\n"
                      "actor second at=5,1 solid pushable");
    press(world, KOMA_RIGHT);
    run(world, 32);
    assert_vec(actor_named(world, "crate").at, 144, 48);
    run(world, 60);
    assert_vec(player_of(world).at, 112, 48);
    assert_vec(actor_named(world, "crate").at, 144, 48);
    assert_vec(actor_named(world, "second").at, 176, 48);
}

TEST_EACH(of_two_that_step_into_one_gap_one_gets_in, 4)
{
    koma_world *world =
        world_in_room(3, 1,
                      "player at=0,0 move=grid\nactor rival at=2,0 move=grid solid\n"
                      "on start\nwait 1\nwalk self to 1,0\nend");
    run(world, _i);
    tap(world, KOMA_RIGHT);
    run(world, 60);
    const bool player_first = _i <= 2;
    assert_vec(player_of(world).at, player_first ? 48 : 16, 16);
    assert_vec(actor_named(world, "rival").at, player_first ? 80 : 48, 16);
}

TEST(nothing_knocks_a_grid_actor_off_its_line)
{
    koma_world *world = world_in_room(
        9, 9,
        "player at=4,4 move=grid\nactor ram at=1,3.75 circle=10 solid move=heading dir=0 speed=7");
    run(world, 60);
    assert_vec(player_of(world).at, 144, 144);
}

TEST(a_wall_that_appears_in_a_step_leaves_the_actor_on_a_centre)
{
    koma_world *world = world_in_room(
        4, 1, "player at=1,0 move=grid\non start\nwait 1\nset tile(2,0) = \"#\"\nend");
    tap(world, KOMA_RIGHT);
    run(world, 30);
    assert_vec(player_of(world).at, 48, 16);
}

TEST(pushing_a_crate_away_does_not_win_a_tile_that_another_still_holds)
{
    koma_world *world =
        world_in_room(9, 3,
                      "player at=1,1 move=grid\nactor crate at=5,1 circle=2 pushable\n"
                      "on start\nset self.at = 2.375,1\nend\n"
                      "actor guard at=2,1 circle=2 solid move=grid");
    run(world, 1);
    tap(world, KOMA_RIGHT);
    run(world, 20);
    assert_vec(player_of(world).at, 48, 48);
}

TEST(of_two_pushers_that_ignore_each_other_only_the_first_moves_a_crate)
{
    koma_world *world =
        world_in_room(9, 9,
                      "player at=3,4 move=grid\nactor crate at=4,4 pushable\n"
                      "actor goal at=4,8\n"
                      "actor rival at=4,3 move=grid solid ignore=player target=goal");
    tap(world, KOMA_RIGHT);
    run(world, 16);
    assert_vec(actor_named(world, "crate").at, 176, 144);
    assert_vec(player_of(world).at, 144, 144);
    assert_vec(actor_named(world, "rival").at, 144, 112);
}
