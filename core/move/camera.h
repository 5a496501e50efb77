/* Where a player's view is. */
#ifndef KOMA_MOVE_CAMERA_H
#define KOMA_MOVE_CAMERA_H

#include "core/state/sim.h"

/* Moves the camera one tick's way toward where it should look. */
void camera_follow(const struct sim *sim, struct player *player);

/* Works out the camera's place from its lead and from where the player is. */
void camera_place(const struct sim *sim, struct player *player);

/* Puts the camera where it should look, at once. */
void camera_snap(const struct sim *sim, struct player *player);

#endif
