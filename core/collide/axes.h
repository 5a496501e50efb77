/* Arithmetic on both axes at once, for the few sums that a crowd does most. */
#ifndef KOMA_COLLIDE_AXES_H
#define KOMA_COLLIDE_AXES_H

#include "core/base/fixed.h"

/* A comparison of two `both` sets all the bits of each axis on which it holds. */
union axes {
    koma_vec vec;
    koma_fixed both __attribute__((vector_size(sizeof(koma_vec))));
    uint64_t bits;
};

/* As box_overlaps, in fewer instructions where the answer is to be added up and not branched on. */
static inline bool axes_overlap(struct box a, struct box b)
{
    const union axes a_min = {a.min};
    const union axes a_max = {a.max};
    const union axes b_min = {b.min};
    const union axes b_max = {b.max};
    const union axes overlap = {.both = (a_min.both < b_max.both) & (b_min.both < a_max.both)};
    return overlap.bits == UINT64_MAX;
}

#endif
