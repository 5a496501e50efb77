/* Square roots, inline for the narrow phase. Other callers can use those of fixed.h. */
#ifndef KOMA_BASE_ROOT_H
#define KOMA_BASE_ROOT_H

#include "core/base/array.h"
#include "core/base/fixed.h"

/* A positive value as `fraction` * 4^(32 - `halvings`), with the fraction in [1/4, 1). */
struct radicand {
    uint64_t fraction;     /* in 2^32nds */
    uint64_t inverse_root; /* of the fraction, in 2^30ths */
    int32_t halvings;
};

/* 1/sqrt(x) in 2^14ths, for x in the middle of each 128th from 1/4 on. */
extern const uint16_t INVERSE_ROOTS[] __attribute__((visibility("hidden")));

/* Newton's method for 1/sqrt(x) needs no division and no branch. The table starts it within 1%, and
 * each round squares the error. */
static inline struct radicand radicand_of(uint64_t value)
{
    const int32_t halvings = __builtin_clzll(value) / 2;
    const uint64_t x = value << 2 * halvings >> 32;
    const uint64_t guess = INVERSE_ROOTS[(x >> 25) - 32];
    const uint64_t better = guess * ((((uint64_t)3 << 60) - x * (guess * guess)) >> 30) >> 15;
    const uint64_t best =
        better * (((uint64_t)3 << 30) - ((x * better >> 31) * better >> 31)) >> 31;
    return (struct radicand){x, best, halvings};
}

static inline uint32_t root_of(uint64_t value, struct radicand radicand)
{
    uint64_t root = radicand.fraction * radicand.inverse_root >> (30 + radicand.halvings);
    while (root > UINT32_MAX || root * root > value)
        root--;
    while (value - root * root > 2 * root)
        root++;
    return (uint32_t)root;
}

struct polar {
    koma_vec direction; /* zero for zero */
    koma_fixed length;
};

/* A component's share of the length. It is rounded toward zero. */
static inline koma_fixed share_of_root(koma_fixed component, struct radicand radicand)
{
    const int32_t shift = 32 - radicand.halvings;
    return with_sign_of(component,
                        (koma_fixed)((uint32_t)abs32(component) * radicand.inverse_root >> shift));
}

/* The direction of `v` and its length, for the price of one root. */
ALWAYS_INLINE struct polar vec_split(koma_vec v)
{
    if ((v.x == 0) | (v.y == 0))
        return (struct polar){{sign32(v.x) * DIRECTION_ONE, sign32(v.y) * DIRECTION_ONE},
                              abs32(v.x + v.y)};
    const uint64_t square = (uint64_t)vec_dot(v, v);
    const struct radicand radicand = radicand_of(square);
    return (struct polar){{share_of_root(v.x, radicand), share_of_root(v.y, radicand)},
                          clamp32(root_of(square, radicand), 0, INT32_MAX)};
}

#endif
