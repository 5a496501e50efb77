/* Fixed-point arithmetic. Every rounding treats a value and its negation alike, which is what makes
 * a mirrored map give the mirrored path. */
#ifndef KOMA_BASE_FIXED_H
#define KOMA_BASE_FIXED_H

#include <assert.h>

#include "core/koma.h"

enum {
    TURN = 360 * KOMA_DEGREE,
    DIRECTION_BITS = 30,
    /* The length of a direction: a vector that stands for a heading or a normal. */
    DIRECTION_ONE = 1 << DIRECTION_BITS,
};

/* Both corners are inside. Boxes that only share an edge do not overlap. */
struct box {
    koma_vec min, max;
};

static inline int32_t min32(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t max32(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t abs32(int32_t value)
{
    return value < 0 ? -value : value;
}

static inline int32_t sign32(int64_t value)
{
    return (value > 0) - (value < 0);
}

static inline int32_t with_sign_of(int32_t sign, int32_t size)
{
    return sign < 0 ? -size : size;
}

static inline int32_t clamp32(int64_t value, int32_t low, int32_t high)
{
    if (value < low)
        return low;
    return value > high ? high : (int32_t)value;
}

/* To the nearest, halves away from zero. `divisor` is positive, here and below. */
static inline int64_t divide_round(int64_t value, int64_t divisor)
{
    return (value + (value < 0 ? -(divisor / 2) : divisor / 2)) / divisor;
}

/* C leaves this to the compiler, and gcc and clang both promise it. */
static_assert((int64_t)-3 >> 1 == -2, "a shift to the right must round down");

/* As divide_round by 2^`bits`, in half the instructions. */
static inline int64_t shift_round(int64_t value, int32_t bits)
{
    return (value + ((int64_t)1 << (bits - 1)) - (value < 0)) >> bits;
}

static inline int32_t divide_floor(int32_t value, int32_t divisor)
{
    return value >= 0 ? (int32_t)((uint32_t)value / (uint32_t)divisor) : (value + 1) / divisor - 1;
}

static inline koma_vec vec_add(koma_vec a, koma_vec b)
{
    return (koma_vec){a.x + b.x, a.y + b.y};
}

static inline koma_vec vec_sub(koma_vec a, koma_vec b)
{
    return (koma_vec){a.x - b.x, a.y - b.y};
}

static inline koma_vec vec_negate(koma_vec v)
{
    return (koma_vec){-v.x, -v.y};
}

static inline bool vec_equal(koma_vec a, koma_vec b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool vec_is_zero(koma_vec v)
{
    return (v.x | v.y) == 0;
}

static inline int64_t vec_dot(koma_vec a, koma_vec b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* Positive when `b` lies clockwise of `a`. */
static inline int64_t vec_cross(koma_vec a, koma_vec b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

/* The longer of the two components. */
static inline koma_fixed vec_extent(koma_vec v)
{
    return max32(abs32(v.x), abs32(v.y));
}

static inline koma_vec vec_scale(koma_vec v, int32_t numerator, int32_t denominator)
{
    return (koma_vec){(koma_fixed)divide_round((int64_t)v.x * numerator, denominator),
                      (koma_fixed)divide_round((int64_t)v.y * numerator, denominator)};
}

/* `length` along a direction. */
static inline koma_vec vec_along(koma_vec direction, koma_fixed length)
{
    return (koma_vec){(koma_fixed)shift_round((int64_t)direction.x * length, DIRECTION_BITS),
                      (koma_fixed)shift_round((int64_t)direction.y * length, DIRECTION_BITS)};
}

/* How far `v` goes along a direction. */
static inline koma_fixed vec_component(koma_vec v, koma_vec direction)
{
    return (koma_fixed)shift_round(vec_dot(v, direction), DIRECTION_BITS);
}

static inline struct box box_around(koma_vec centre, koma_vec half)
{
    return (struct box){vec_sub(centre, half), vec_add(centre, half)};
}

static inline struct box box_widened(struct box box, koma_vec by)
{
    return (struct box){vec_sub(box.min, by), vec_add(box.max, by)};
}

static inline struct box box_moved(struct box box, koma_vec by)
{
    return (struct box){vec_add(box.min, by), vec_add(box.max, by)};
}

static inline struct box box_union(struct box a, struct box b)
{
    return (struct box){{min32(a.min.x, b.min.x), min32(a.min.y, b.min.y)},
                        {max32(a.max.x, b.max.x), max32(a.max.y, b.max.y)}};
}

static inline struct box box_between(koma_vec a, koma_vec b)
{
    return box_union((struct box){a, a}, (struct box){b, b});
}

static inline bool box_holds(struct box outer, struct box inner)
{
    return inner.min.x >= outer.min.x && inner.min.y >= outer.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

static inline bool box_overlaps(struct box a, struct box b)
{
    /* One unpredictable branch for the caller, not four. */
    return (a.min.x < b.max.x) & (b.min.x < a.max.x) & (a.min.y < b.max.y) & (b.min.y < a.max.y);
}

/* Rounded down. */
uint32_t square_root(uint64_t value);

/* Rounded down, and saturating. */
koma_fixed vec_length(koma_vec v);

/* The direction of `v`, or zero for zero. */
koma_vec vec_direction(koma_vec v);

/* The same angle within [0, TURN). */
koma_fixed angle_wrap(int64_t angle);
koma_vec angle_direction(koma_fixed angle);

/* Within [0, TURN); 0 for zero. */
koma_fixed vec_angle(koma_vec v);

/* An angle's cosine and sine, each rounded to -1, 0 or 1. */
koma_vec angle_axes(koma_fixed angle);

#endif
