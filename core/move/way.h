/* The shortest way round walls, searched over tiles. */
#ifndef KOMA_MOVE_WAY_H
#define KOMA_MOVE_WAY_H

#include "core/collide/physics.h"

enum {
    WAY_RADIUS_TILES = 64
};

/* Scratch space, which starts zeroed. */
struct way_finder {
    uint32_t search; /* counts them */
    struct way_node *nodes;
    ARRAY(uint64_t) heap; /* estimate, what is left of it, and node, from the high bits down */
};

/* Sets the order's next waypoint, on the way to its goal or as near to that as a way leads. False,
 * with the waypoint untouched, if there is nothing better to do than head straight for the goal. */
bool way_find(struct physics *physics, struct way_finder *finder, struct walk_order *order,
              bool on_grid);

void way_finder_free(struct way_finder *finder);

#endif
