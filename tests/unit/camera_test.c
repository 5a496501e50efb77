#include "tests/support/test.h"
#include "tests/support/worlds.h"

static void set_view(koma_world *world, int32_t width, int32_t height)
{
    ck_assert_int_eq(
        koma_world_input(world, (koma_input){.kind = KOMA_INPUT_VIEW, .x = width, .y = height}),
        KOMA_OK);
}

TEST(the_camera_centres_the_player_and_stops_at_the_edges)
{
    koma_world *world = world_in_room(30, 30, "player at=15,15");
    assert_vec(koma_world_camera(world), 496 - 320, 496 - 192);
    press(world, KOMA_RIGHT);
    press(world, KOMA_UP);
    run(world, 400);
    assert_vec(koma_world_camera(world), 960 - 640, 0);
}

TEST(a_narrow_scene_stays_centred_across_while_it_scrolls_down)
{
    koma_world *world = world_in_room(10, 60, "player at=1,20");
    press(world, KOMA_RIGHT);
    run(world, 30);
    release(world, KOMA_RIGHT);
    press(world, KOMA_DOWN);
    run(world, 30);
    assert_vec(koma_world_camera(world), -160, 656 + 60 - 192);
}

TEST(a_view_puts_the_camera_84_and_63_units_ahead_at_once)
{
    koma_world *world = world_in_room(60, 60, "player at=30,30 dir=315 camera=ahead");
    set_view(world, 512, 384);
    assert_vec(koma_world_camera(world), 976 - 256 + 84, 976 - 192 - 63);
}

TEST(the_camera_closes_on_its_aim_by_the_undashed_speed_and_a_third_more_across)
{
    koma_world *world = world_in_room(60, 60, "player at=30,30 dir=90 camera=ahead");
    set_view(world, 512, 384);
    tap(world, KOMA_DASH);
    press(world, KOMA_RIGHT);
    run(world, 9);
    assert_vec(koma_world_camera(world), 976 + 54 - 256 + 24, 976 - 192 + 63 - 18);
}

TEST(the_pointer_centres_the_aim_until_the_next_direction)
{
    koma_world *world = world_in_room(60, 60, "player at=30,30 dir=90 camera=ahead");
    press_pointer(world, 976, 976);
    release(world, KOMA_POINTER);
    run(world, 60);
    assert_vec(koma_world_camera(world), 976 - 320, 976 - 192);
    tap(world, KOMA_DOWN);
    run(world, 60);
    assert_vec(koma_world_camera(world), 976 - 320, 978 - 192 + 63);
}
