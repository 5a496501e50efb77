/* The index of the scene's fixtures. It is made anew when one appears or moves, but one that has
 * gone is left in it. */
#ifndef KOMA_COLLIDE_FIXTURES_H
#define KOMA_COLLIDE_FIXTURES_H

#include "core/collide/physics.h"

static inline bool actor_is_fixture(const struct sim *sim, uint32_t id)
{
    return actor_is_present(sim, id) && !actor_is_mover(sim, id);
}

void fixtures_index(struct physics *physics);

/* The indices of the pieces that have a part in `box`, in order. They last until the next call. */
const index_array *fixtures_query(struct physics *physics, struct box box);

void fixtures_free(struct fixtures *fixtures);

#endif
