/* A decimal is a number in steps of 1/KOMA_UNIT, within the range of a 32-bit integer. So it holds
 * any whole variable or any koma_fixed exactly, and the sum of two cannot overflow. */
#ifndef KOMA_BASE_DECIMAL_H
#define KOMA_BASE_DECIMAL_H

#include "core/base/fixed.h"

#define DECIMAL_MIN ((int64_t)INT32_MIN * KOMA_UNIT)
#define DECIMAL_MAX ((int64_t)INT32_MAX * KOMA_UNIT)

static inline int64_t decimal_saturate(int64_t value)
{
    if (value < DECIMAL_MIN)
        return DECIMAL_MIN;
    return value > DECIMAL_MAX ? DECIMAL_MAX : value;
}

static inline int64_t decimal_of(int64_t whole)
{
    return (int64_t)clamp32(whole, INT32_MIN, INT32_MAX) * KOMA_UNIT;
}

/* Truncates toward zero. */
static inline int32_t decimal_whole(int64_t value)
{
    return (int32_t)(value / KOMA_UNIT);
}

/* As a length or a speed, which the world clamps further. */
static inline koma_fixed decimal_fixed(int64_t value)
{
    return clamp32(value, -INT32_MAX, INT32_MAX);
}

/* Large ones go by whole and fractional parts, because their plain product needs 88 bits. */
static inline int64_t decimal_multiply(int64_t a, int64_t b)
{
    if (a == (int32_t)a && b == (int32_t)b)
        return decimal_saturate(divide_round(a * b, KOMA_UNIT));
    const int64_t wholes = (int64_t)decimal_whole(a) * decimal_whole(b);
    if (wholes < INT32_MIN || wholes > INT32_MAX)
        return decimal_of(wholes);
    const int64_t a_part = a % KOMA_UNIT;
    const int64_t b_part = b % KOMA_UNIT;
    return decimal_saturate(wholes * KOMA_UNIT + decimal_whole(a) * b_part +
                            a_part * decimal_whole(b) + divide_round(a_part * b_part, KOMA_UNIT));
}

static inline int64_t decimal_divide(int64_t a, int64_t b, bool fractional)
{
    if (b == 0)
        return 0;
    if (!fractional)
        return decimal_of(a / b);
    return decimal_saturate(divide_round(a * KOMA_UNIT * sign32(b), b * sign32(b)));
}

#endif
