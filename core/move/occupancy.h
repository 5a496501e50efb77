/* Which solid mover holds each tile. Only steps and searches ask, so the table is made on the first
 * question after occupancy_forget. */
#ifndef KOMA_MOVE_OCCUPANCY_H
#define KOMA_MOVE_OCCUPANCY_H

#include "core/world/world.h"

struct holding {
    uint32_t tile; /* its index plus one; 0 for a free slot */
    uint32_t actor;
};

struct shove {
    uint32_t actor;
    koma_vec velocity;
};

struct occupancy {
    bool known;
    ARRAY(struct holding) table; /* open addressing */
    ARRAY(struct shove) shoves;  /* the steps that pushables are to start in this tick */
};

void occupancy_forget(koma_world *world);
void occupancy_destroy(struct occupancy *occupancy);

/* The lowest id from `from` on that holds `tile` and blocks the actor `id`, or NONE. */
uint32_t occupancy_next_holder(koma_world *world, koma_vec tile, uint32_t id, uint32_t from);

static inline uint32_t occupancy_holder(koma_world *world, koma_vec tile, uint32_t id)
{
    return occupancy_next_holder(world, tile, id, 0);
}

/* Holds every tile of the rectangle with those corners. */
void occupancy_hold(koma_world *world, uint32_t id, koma_vec from, koma_vec to);

#endif
