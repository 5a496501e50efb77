/* What a click's walk would rather not touch: the tiles and actors whose touch runs a handler,
 * either one of their own or one of the walker's. What was clicked is no hazard. */
#ifndef KOMA_MOVE_HAZARDS_H
#define KOMA_MOVE_HAZARDS_H

#include "core/move/walker.h"

enum {
    /* A way may be this much longer to save one touch. */
    HAZARD_TOLL_TILES = 16
};

/* `owner` is a piece's: an actor or a tile. A script's walk knows no hazards. */
bool hazard_is(const struct walker *walker, uint32_t owner);

/* In tiles: HAZARD_TOLL_TILES for each touch that a straight path would begin, and 1 for going on
 * over a hazard that is touched already. The latter never add up to as much as one touch. */
uint32_t hazards_toll(const struct walker *walker, koma_vec from, koma_vec to);

#endif
