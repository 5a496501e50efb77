/* Where a player's view is. */
#ifndef KOMA_MOVE_CAMERA_H
#define KOMA_MOVE_CAMERA_H

#include "core/state/sim.h"

/* One tick's move toward its aim. */
void camera_follow(const struct sim *sim, struct player *player);

/* Works out `at` and what follows from it, given its lead and where the player is. */
void camera_place(const struct sim *sim, struct player *player);

/* Goes to its aim at once. */
void camera_snap(const struct sim *sim, struct player *player);

#endif
