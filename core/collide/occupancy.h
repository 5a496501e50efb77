/* Which solid mover holds each tile. Only steps and searches ask, so the table is made on the first
 * question after occupancy_forget. */
#ifndef KOMA_COLLIDE_OCCUPANCY_H
#define KOMA_COLLIDE_OCCUPANCY_H

#include "core/collide/physics.h"

void occupancy_forget(struct physics *physics);

/* The lowest id from `from` on that holds `tile` and blocks the actor `id`, or NONE. */
uint32_t occupancy_next_holder(struct physics *physics, koma_vec tile, uint32_t id, uint32_t from);

static inline uint32_t occupancy_holder(struct physics *physics, koma_vec tile, uint32_t id)
{
    return occupancy_next_holder(physics, tile, id, 0);
}

/* Holds every tile of the rectangle with those corners. */
void occupancy_hold(struct physics *physics, uint32_t id, koma_vec from, koma_vec to);

#endif
