/* Movers against movers. */
#ifndef KOMA_COLLIDE_PAIRS_H
#define KOMA_COLLIDE_PAIRS_H

#include "core/collide/physics.h"

/* Finds the touches among the paths of this tick, and leaves in `pushes` what parts the solid. */
void pairs_collide(struct physics *physics);

#endif
