/* Walks as they were before CHANGE_WALKS_GO_ROUND. */
#ifndef KOMA_MOVE_WALK_RULES_1_H
#define KOMA_MOVE_WALK_RULES_1_H

#include "core/move/walker.h"

/* Keeps the order's waypoint up to date. False if the order is over. */
bool walk_by_rules_1(const struct walker *walker, bool at_waypoint);

#endif
