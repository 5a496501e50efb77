/* Movers against movers. */
#ifndef KOMA_COLLIDE_PAIRS_H
#define KOMA_COLLIDE_PAIRS_H

#include "core/collide/physics.h"

/* Each of these makes a pair quicker to judge, if it is true of both. */
enum paired_flag {
    PAIRED_ROUND = 1 << 0,
    PAIRED_PLAIN = 1 << 1, /* it is solid, free to yield and ignores nothing, and nobody falls */
    PAIRED_SLOW = 1 << 2,  /* it cannot have passed through another that is slow */
    PAIRED_ALL = PAIRED_ROUND | PAIRED_PLAIN | PAIRED_SLOW,
};

/* A mover whose path's bounds overlap another's, where its own motion has left it. */
struct paired_mover {
    uint32_t id;
    koma_vec at, moved, half;
    uint32_t flags; /* a set of enum paired_flag */
    /* The longest that it has been pushed: by axis, and then toward higher or lower values. */
    koma_fixed pushes[2][2];
};

/* Finds the touches among the paths of this tick, and leaves in `paired` the pushes that part the
 * solid. */
void pairs_collide(struct physics *physics);

#endif
