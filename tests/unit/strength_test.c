/* A direction that works at part of its full force. */
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static koma_status strength(koma_world *world, koma_button button, int32_t percent)
{
    return koma_world_input(
        world, (koma_input){.kind = KOMA_INPUT_STRENGTH, .button = button, .x = percent});
}

static void press_at(koma_world *world, koma_button button, int32_t percent)
{
    press(world, button);
    ck_assert_int_eq(strength(world, button, percent), KOMA_OK);
}

TEST(a_walker_keeps_its_strength_until_another_or_the_next_press)
{
    koma_world *world = world_in_room(20, 3, "player at=1,1");
    press_at(world, KOMA_RIGHT, 40);
    run(world, 10);
    assert_vec(player_of(world).at, 48 + 8, 48);
    strength(world, KOMA_RIGHT, 75);
    run(world, 1);
    assert_vec(player_of(world).velocity, 1.5, 0);
    release(world, KOMA_RIGHT);
    press(world, KOMA_RIGHT);
    run(world, 1);
    assert_vec(player_of(world).velocity, 2, 0);
}

TEST(a_diagonal_walk_takes_the_larger_strength)
{
    koma_world *world = world_in_room(20, 20, "player at=1,1");
    press_at(world, KOMA_RIGHT, 10);
    press_at(world, KOMA_DOWN, 50);
    run(world, 1);
    assert_vec(player_of(world).velocity, 0.7072, 0.7072);
}

TEST(accel_gains_a_strength_on_each_axis)
{
    koma_world *world = world_in_room(20, 20, "player at=5,5 move=accel");
    press_at(world, KOMA_LEFT, 25);
    press(world, KOMA_DOWN);
    run(world, 10);
    assert_vec(player_of(world).velocity, -0.5, 2);
}

TEST(thrust_turns_and_thrusts_at_their_own_strengths)
{
    koma_world *world = world_in_room(20, 20, "player at=5,5 move=thrust dir=0");
    press_at(world, KOMA_UP, 50);
    run(world, 10);
    assert_vec(player_of(world).velocity, 0.25, 0);
    press_at(world, KOMA_RIGHT, 10);
    run(world, 1);
    ck_assert_int_eq(player_of(world).dir, 1718);
}

TEST(a_grid_step_ignores_its_strength)
{
    koma_world *world = world_in_room(20, 3, "player at=1,1 move=grid");
    press_at(world, KOMA_RIGHT, 1);
    run(world, 16);
    assert_vec(player_of(world).at, 80, 48);
}

TEST(only_a_direction_has_a_strength_and_only_from_1_to_100)
{
    koma_world *world = world_in_room(3, 3, "player at=1,1");
    ck_assert_int_eq(strength(world, KOMA_ACTION, 50), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(strength(world, KOMA_LEFT, 0), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(strength(world, KOMA_LEFT, 101), KOMA_BAD_ARGUMENT);
}
