/* A value is a number in steps of 1/KOMA_UNIT, within the range of a 32-bit integer. So it holds
 * any whole variable or any koma_fixed exactly, and the sum of two cannot overflow. */
#ifndef KOMA_BASE_VALUE_H
#define KOMA_BASE_VALUE_H

#include "core/base/fixed.h"

#define VALUE_MIN ((int64_t)INT32_MIN * KOMA_UNIT)
#define VALUE_MAX ((int64_t)INT32_MAX * KOMA_UNIT)

static inline int64_t value_saturate(int64_t value)
{
    if (value < VALUE_MIN)
        return VALUE_MIN;
    return value > VALUE_MAX ? VALUE_MAX : value;
}

static inline int64_t value_of(int64_t whole)
{
    return (int64_t)clamp32(whole, INT32_MIN, INT32_MAX) * KOMA_UNIT;
}

/* Truncates toward zero. */
static inline int32_t value_whole(int64_t value)
{
    return (int32_t)(value / KOMA_UNIT);
}

/* As a length or a speed, which the world clamps further. */
static inline koma_fixed value_fixed(int64_t value)
{
    return clamp32(value, -INT32_MAX, INT32_MAX);
}

/* Works in whole and fractional parts, because the plain product needs 88 bits. */
static inline int64_t value_multiply(int64_t a, int64_t b)
{
    const int64_t wholes = (int64_t)value_whole(a) * value_whole(b);
    if (wholes < INT32_MIN || wholes > INT32_MAX)
        return value_of(wholes);
    const int64_t a_part = a % KOMA_UNIT;
    const int64_t b_part = b % KOMA_UNIT;
    return value_saturate(wholes * KOMA_UNIT + value_whole(a) * b_part + a_part * value_whole(b) +
                          divide_round(a_part * b_part, KOMA_UNIT));
}

static inline int64_t value_divide(int64_t a, int64_t b, bool fractional)
{
    if (b == 0)
        return 0;
    if (!fractional)
        return value_of(a / b);
    return value_saturate(divide_round(a * KOMA_UNIT * sign32(b), b * sign32(b)));
}

#endif
