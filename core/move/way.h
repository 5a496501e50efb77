/* The shortest way round walls, searched over tiles. */
#ifndef KOMA_MOVE_WAY_H
#define KOMA_MOVE_WAY_H

#include "core/world/world.h"

enum {
    WAY_RADIUS_TILES = 64
};

/* Sets the errand's next waypoint, on the way to its goal or as near to that as a way leads. False,
 * with the waypoint untouched, if there is nothing better to do than head straight for the goal. */
bool way_find(koma_world *world, struct errand *errand, bool on_grid);

void way_finder_destroy(struct way_finder *finder);

#endif
