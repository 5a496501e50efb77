/* Bodies that are driven into a corner between two segments, which opens to the west. */
#include <math.h>
#include <stdio.h>

#include "core/base/array.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum {
    TIP = 10 * 32 + 16, /* on both axes */
    DEPTH = 120,
    HALF = 10, /* of the body */
};

/* How far each side is from the middle, at the mouth. Below DEPTH the corner is a wedge. */
static const int32_t SPREADS[] = {20, 60, 100, 170, 300};
static const double SPEEDS[] = {0.5, 2, 12, 30};

static koma_world *world_with_corner(int32_t spread, const char *body)
{
    char statements[512];
    snprintf(statements, sizeof statements,
             "player at=20,20\n"
             "actor at=10,10 solid segment=0,0,-%d,-%d\n"
             "actor at=10,10 solid segment=0,0,-%d,%d\n"
             "actor body at=7,10 solid %s",
             DEPTH, spread, DEPTH, spread, body);
    return world_in_room(21, 21, statements);
}

static double units(koma_fixed length)
{
    return length / (double)KOMA_UNIT;
}

TEST_EACH(a_body_comes_to_rest_where_it_fits, 2 * LENGTH(SPREADS) * LENGTH(SPEEDS))
{
    const bool is_round = _i % 2;
    const int32_t spread = SPREADS[_i / 2 % LENGTH(SPREADS)];
    const double speed = SPEEDS[_i / 2 / LENGTH(SPREADS)];
    char body[128];
    snprintf(body, sizeof body, "%s move=heading dir=3 speed=%g",
             is_round ? "circle=10" : "rect=20,20", speed);
    koma_world *world = world_with_corner(spread, body);
    run(world, 900);
    const koma_vec rest = actor_named(world, "body").at;
    for (int32_t tick = 0; tick < 4; tick++) {
        run(world, 1);
        assert_vec(actor_named(world, "body").at, units(rest.x), units(rest.y));
    }

    const double back = HALF * (is_round ? hypot(DEPTH, spread) : DEPTH + spread) / spread;
    const double off = hypot(units(rest.x) - (TIP - back), units(rest.y) - TIP);
    ck_assert_double_lt(off, spread < DEPTH ? 0.05 : fmin(speed, HALF) / 2);
}

TEST(a_wedge_takes_all_of_a_velocity_that_does_not_bounce)
{
    koma_world *world = world_with_corner(20, "circle=10 move=velocity speed=3 bounce=0\n"
                                              "on start\nset self.vx = 3\nend");
    run(world, 20);
    const koma_actor body = actor_named(world, "body");
    ck_assert_double_gt(units(body.at.x), TIP - 61);
    ck_assert_double_lt(hypot(units(body.velocity.x), units(body.velocity.y)), 0.01);
}

TEST_EACH(a_ball_bounces_out_again_at_its_speed, LENGTH(SPREADS))
{
    koma_world *world =
        world_with_corner(SPREADS[_i], "circle=10 move=heading speed=3 dir=0 bounce=1");
    double furthest = 0;
    for (int32_t tick = 0; tick < 60; tick++) {
        run(world, 1);
        furthest = fmax(furthest, units(actor_named(world, "body").at.x));
    }
    const koma_actor body = actor_named(world, "body");
    ck_assert_double_lt(units(body.at.x), furthest - 2 * HALF);
    ck_assert_double_eq_tol(hypot(units(body.velocity.x), units(body.velocity.y)), 3, 0.01);
}

TEST_EACH(a_body_at_rest_in_a_corner_can_leave_along_a_side, LENGTH(SPREADS))
{
    char body[160];
    /* Out of the corner, but still pressing on its lower side. */
    const double heading = 180 - atan2(SPREADS[_i], DEPTH) * 180 / M_PI - 30;
    snprintf(body, sizeof body,
             "circle=10 move=heading speed=2 dir=0\non start\nwait 100\nset self.dir = %.0f\nend",
             heading);
    koma_world *world = world_with_corner(SPREADS[_i], body);
    run(world, 100);
    const koma_vec rest = actor_named(world, "body").at;
    run(world, 21);
    const koma_vec at = actor_named(world, "body").at;
    ck_assert_double_gt(hypot(units(at.x - rest.x), units(at.y - rest.y)), 30);
}
