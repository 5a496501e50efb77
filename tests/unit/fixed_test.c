#include <math.h>

#include "core/base/fixed.h"
#include "core/base/random.h"
#include "tests/support/test.h"

TEST(square_roots_round_down_at_every_magnitude)
{
    for (uint64_t root = 1; root <= UINT32_MAX; root += root / 3 + 1) {
        ck_assert_uint_eq(square_root(root * root), root);
        ck_assert_uint_eq(square_root(root * root - 1), root - 1);
        ck_assert_uint_eq(square_root(root * root + 2 * root), root);
    }
    ck_assert_uint_eq(square_root(UINT64_MAX), UINT32_MAX);
}

TEST(directions_and_angles_match_floating_point)
{
    for (koma_fixed angle = 0; angle < TURN; angle += 997) {
        const double radians = angle * (2 * M_PI / TURN);
        const koma_vec direction = angle_direction(angle);
        ck_assert_double_eq_tol(direction.x / (double)DIRECTION_ONE, cos(radians), 5e-5);
        ck_assert_double_eq_tol(direction.y / (double)DIRECTION_ONE, sin(radians), 5e-5);
        ck_assert_int_le(abs32(vec_angle(direction) - angle), KOMA_DEGREE / 500);
    }
}

TEST(a_mirrored_angle_gives_exactly_the_mirrored_direction)
{
    for (koma_fixed angle = 0; angle < TURN; angle += 997) {
        const koma_vec direction = angle_direction(angle);
        const koma_vec mirrored = angle_direction(TURN / 2 - angle);
        ck_assert(vec_equal(mirrored, (koma_vec){-direction.x, direction.y}));
        ck_assert_int_eq(vec_angle(mirrored), angle_wrap(TURN / 2 - vec_angle(direction)));
    }
}

TEST(the_shortest_diagonal_has_a_precise_direction)
{
    ck_assert_double_eq_tol(vec_direction((koma_vec){1, -1}).x, DIRECTION_ONE * M_SQRT1_2, 2);
}

TEST(random_ranges_include_both_ends_and_no_more)
{
    uint32_t stream = random_stream(7, 0);
    uint32_t seen = 0;
    for (int32_t i = 0; i < 200; i++)
        seen |= 1U << (random_between(&stream, -2, 2) + 4);
    ck_assert_uint_eq(seen, 0x7c);
}
