/*
 * Finds how near to a goal any way can lead, without searching all that can be reached.
 *
 * The scout heads for the goal, and at a wall follows that wall until it is nearer than it has ever
 * been. If the wall leads back to where it began, nothing nearer can be reached. So the cost of a
 * goal that is shut off is the length of the wall round it, and not the area outside.
 */
#ifndef KOMA_MOVE_SCOUT_H
#define KOMA_MOVE_SCOUT_H

#include "core/move/walker.h"

struct scout {
    koma_vec goal, tile;
    uint32_t direction; /* in which it will try to step, along an axis */
    int64_t least;      /* squared distance to the goal so far, in tiles */
    bool follows_wall, done;
    koma_vec wall_tile; /* where it met the wall */
    uint32_t wall_direction;
};

struct scout scout_at(koma_vec tile, koma_vec goal);

/* Tries one step, over the tiles of the search under way. */
void scout_advance(struct scout *scout, const struct walker *walker);

#endif
