/*
 * What the rules promise after every tick, whatever the map and its scripts do:
 *
 *   - A moving solid actor is inside the scene, and in no solid tile or still solid actor.
 *   - One that moved by its velocity alone went through none of them, nor up a one-way segment,
 *     unless that wall came there in the same tick.
 *   - A grid actor is on a line between tile centres, and on a centre when it rests.
 *   - Two solid grid actors share no tile.
 *   - No velocity passes the top speed, and every heading is within a turn.
 *   - Each player's camera is within the scene, or centred on one that is too small.
 */
#ifndef KOMA_EXPLORE_INVARIANTS_H
#define KOMA_EXPLORE_INVARIANTS_H

#include "core/collide/broad.h"
#include "core/koma_test.h"
#include "core/world/world.h"

/* Scratch space, which starts zeroed. */
struct invariants {
    id_array movers, walls; /* the solid actors that can move, and those that cannot */
    ARRAY(struct box) wall_bounds;
    struct broad wall_index;
    ARRAY(uint64_t) tiles_held; /* a tile's index, above a grid actor's id */
};

/* After a step. False, having given the trial its fault, if one does not hold. */
bool invariants_check(koma_trial *trial);

void invariants_free(struct invariants *invariants);

#endif
