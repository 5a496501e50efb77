/* Walkers take turns at a gap one tile wide, since groups that both pressed in would jam it. */
#ifndef KOMA_MOVE_DOORWAY_H
#define KOMA_MOVE_DOORWAY_H

#include "core/move/walker.h"

/* Whether a walker is to stand short of a doorway, for one who is nearer to it on the far side. */
bool doorway_is_taken(const struct walker *walker);

#endif
