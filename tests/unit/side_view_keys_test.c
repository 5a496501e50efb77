/* Running and jumping without key releases, through the whole frontend on a simulated clock. */
#include "core/base/array.h"
#include "tests/support/desk.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const int32_t DELAYS_MS[] = {250, 500, 660};

enum {
    /* A jump at speed 2 lasts 46 ticks, and so covers about this many units. */
    LEAP = 92
};

static void start(struct desk_def def)
{
    def.statements = "move=platform";
    desk_start(def);
    while (koma_world_controls(desk_world()).airborne)
        desk_wait(500);
}

static bool is_airborne(void)
{
    return koma_world_controls(desk_world()).airborne;
}

/* Returns how high the jump went. */
static double wait_for_landing(double floor_y)
{
    double highest = 0;
    for (int32_t waits = 0; is_airborne(); waits++) {
        ck_assert_int_lt(waits, 200);
        highest = floor_y - desk_moved_y() > highest ? floor_y - desk_moved_y() : highest;
        desk_wait(17);
    }
    return highest;
}

/* By Space or by up, and before or after the run's key has begun to repeat. */
TEST_EACH(a_tap_during_a_run_is_a_full_leap_that_stops_on_landing, LENGTH(DELAYS_MS) * 4)
{
    start((struct desk_def){.delay_ms = DELAYS_MS[_i / 4]});
    desk_warm_up();
    const double floor_y = desk_moved_y();
    desk_down('d');
    desk_wait(_i & 1 ? 1200 : 150);
    const double from = desk_moved_x();
    desk_tap(_i & 2 ? 'w' : ' ', 50);
    ck_assert_double_gt(wait_for_landing(floor_y), 77);
    desk_wait(2000);
    ck_assert_double_eq_tol(desk_moved_x() - from, LEAP, 10);
}

TEST(a_jump_from_a_stand_goes_straight_up_until_it_is_steered)
{
    start((struct desk_def){0});
    desk_tap(' ', 200);
    ck_assert_double_eq(desk_moved_x(), 0);
    desk_tap('d', 2000);
    ck_assert_double_eq_tol(desk_moved_x(), 64, 10);
}

TEST(down_ends_a_leap_early)
{
    start((struct desk_def){0});
    const double floor_y = desk_moved_y();
    desk_tap('d', 50);
    desk_tap(' ', 100);
    desk_tap('s', 50);
    ck_assert_double_lt(wait_for_landing(floor_y), 64);
    desk_wait(1000);
    ck_assert_double_lt(desk_moved_x(), LEAP / 2.0);
}

TEST_EACH(a_jump_soon_after_a_landing_takes_up_the_run_and_a_later_one_does_not, 2)
{
    start((struct desk_def){0});
    desk_tap('d', 50);
    desk_tap(' ', 50);
    wait_for_landing(0);
    desk_wait(_i ? 600 : 150);
    const double from = desk_moved_x();
    desk_tap(' ', 2000);
    ck_assert_double_eq_tol(desk_moved_x() - from, _i ? 0 : LEAP, 10);
}

TEST(a_sticky_run_goes_on_through_a_jump)
{
    start((struct desk_def){.sticky = true});
    desk_tap('d', 200);
    desk_tap('w', 200);
    ck_assert(is_airborne());
    desk_wait(2000);
    ck_assert(desk_is_held(KOMA_RIGHT) && !desk_is_held(KOMA_UP));
}
