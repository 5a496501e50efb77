/* Choosing where a walker heads next, and sharing out the time that this takes in a tick. */
#ifndef KOMA_MOVE_WALK_PLAN_H
#define KOMA_MOVE_WALK_PLAN_H

#include "core/move/walker.h"

/* A way that meets this body on a tile's centre goes through that tile, and not just past it. */
static const struct body MOST_OF_A_TILE = {{KOMA_TILE * 3 / 8, KOMA_TILE * 3 / 8}, false};

/* Whether the tick has time left for another search. It always has for a player's. */
bool walk_plan_has_time(const struct walks *walks);
bool walk_plan_has_time_for(const struct walker *walker);

/* Makes the search that the order wants, which leaves it with a waypoint. */
void walk_plan_search(const struct walker *walker);

/* For a walker at its waypoint: gives it the next, or has its order want a search. */
void walk_plan_advance(const struct walker *walker);

/* Whether a walker at `at` would be near enough to its target to end its walk. */
bool walk_plan_meets_target(const struct walker *walker, uint32_t target, koma_vec at);

/* Whether a body at `at` stands in what is known of the way of the actor `other`. */
bool walk_plan_crosses(const struct sim *sim, uint32_t other, struct body body, koma_vec at);

#endif
