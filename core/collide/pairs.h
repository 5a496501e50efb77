/* Movers against movers. */
#ifndef KOMA_COLLIDE_PAIRS_H
#define KOMA_COLLIDE_PAIRS_H

#include "core/collide/physics.h"

/* A mover whose path's bounds overlap another's, where its own motion has left it. */
struct paired_mover {
    uint32_t id;
    koma_vec at, moved, half;
    bool round;
    bool plain; /* solid, slow and free to yield; two such are judged just by where they ended */
    /* The longest that it has been pushed: by axis, and then toward higher or lower values. */
    koma_fixed pushes[2][2];
};

/* Finds the touches among the paths of this tick, and leaves in `paired` the pushes that part the
 * solid. */
void pairs_collide(struct physics *physics);

#endif
