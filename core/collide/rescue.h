/* Sets right the actors that have been put inside walls, or have had walls put on them. */
#ifndef KOMA_COLLIDE_RESCUE_H
#define KOMA_COLLIDE_RESCUE_H

#include "core/collide/physics.h"

/* Moves each buried mover to the nearest free place, and each grid actor that was placed to the
 * nearest free tile's centre. Stops the world if there is none. */
void rescue_buried(struct physics *physics);

/* The same for one mover, if a wall or another actor has come to be in its place. */
void rescue_if_displaced(struct physics *physics, uint32_t id);

#endif
