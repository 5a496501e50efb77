/* Taking the players into a scene, across it, or back to when they entered it. */
#ifndef KOMA_WORLD_TRAVEL_H
#define KOMA_WORLD_TRAVEL_H

#include "core/world/world.h"

/* Enters a scene at once, between ticks: puts the players there, and keeps the state for `restart`.
 * A negative `dir` keeps theirs. Scripts set `requests.go` instead. */
void travel_enter(koma_world *world, uint32_t scene, koma_vec at, koma_fixed dir);

/* The same, but keeps nothing, for a world that will not be played. */
void travel_look_in(koma_world *world, uint32_t scene, koma_vec at, koma_fixed dir);

/* Puts one player down in the current scene. */
void travel_arrive(koma_world *world, struct player *player, koma_vec at, koma_fixed dir);

/* Ends the tick with the `go`, `visit`, `leave` or `restart` that it asked for. True if the players
 * have been put somewhere. */
bool travel_obey_requests(koma_world *world);

#endif
