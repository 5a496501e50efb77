/* The velocity model, and wrapping at the scene's edges. */
#include "tests/support/test.h"
#include "tests/support/worlds.h"

TEST(the_velocity_model_keeps_what_it_is_given_and_reads_no_buttons)
{
    koma_world *world = world_in_room(
        20, 20,
        "player at=5,5 move=velocity\non start\n set self.vx = 1.5\n set self.vy = -1\nend");
    press(world, KOMA_DOWN);
    run(world, 11);
    assert_vec(player_of(world).at, 176 + 15, 176 - 10);
}

TEST(the_velocity_model_has_drag_a_top_speed_and_a_bounce)
{
    koma_world *world = world_in_room(2, 2,
                                      "player at=0,0 move=velocity drag=0.5 max-speed=8 bounce=1\n"
                                      "on start\n set self.vx = -100\nend");
    run(world, 2);
    assert_vec(player_of(world).velocity, 8, 0);
    run(world, 1);
    assert_vec(player_of(world).velocity, 4, 0);
}

TEST(an_actor_wraps_only_on_the_axis_given)
{
    koma_world *world = world_in_room(40, 4, "player at=0,0 wrap=x");
    press(world, KOMA_LEFT);
    run(world, 10);
    assert_vec(player_of(world).at, 1280 - 4, 16);
    ck_assert_int_eq(koma_world_camera(world).x, UNITS(640));
    release(world, KOMA_LEFT);
    press(world, KOMA_UP);
    run(world, 20);
    ck_assert_int_eq(player_of(world).at.y, UNITS(14));
}

TEST(a_wall_on_the_far_side_stops_a_wrap)
{
    koma_world *world =
        world_in_room(4, 1, "player at=0,0 wrap\nactor post at=3,0 solid rect=32,32");
    press(world, KOMA_LEFT);
    run(world, 30);
    assert_vec(player_of(world).at, 10, 16);
}

TEST(a_shot_that_wraps_stays_and_touches_what_is_just_past_the_edge)
{
    koma_world *world =
        world_from("koma-map 1\nvar hits\nvar walls\ntile .\nscene s\n|.....\n|.....\n"
                   "player at=2,1\nactor mark at=0,0 circle=2 tag=mark\n"
                   "actor shot at=4,0 move=heading dir=0 speed=64 circle=2 wrap\n"
                   "on touch mark\n set hits += 1\nend\non wall\n set walls += 1\nend\n");
    run(world, 1);
    ck_assert_int_eq(var_named(world, "hits"), 1);
    run(world, 19);
    assert_vec(actor_named(world, "shot").at, 144, 16);
    ck_assert_int_eq(var_named(world, "walls"), 0);
}

TEST(a_grid_step_wraps_and_pushes_a_crate_on_the_far_side)
{
    koma_world *world =
        world_in_room(5, 1, "player at=0,0 move=grid wrap\nactor crate at=4,0 pushable");
    tap(world, KOMA_LEFT);
    run(world, 20);
    assert_vec(player_of(world).at, 144, 16);
    assert_vec(actor_named(world, "crate").at, 112, 16);
}
