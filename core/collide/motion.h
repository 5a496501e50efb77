/* Carries movers through the tiles and fixtures, each by itself. Most meet nothing, so each is
 * first given a quick look, and only those in doubt go the slow way. */
#ifndef KOMA_COLLIDE_MOTION_H
#define KOMA_COLLIDE_MOTION_H

#include "core/world/world.h"

/* Moves each by its velocity, and notes the bounds of its path. */
void motion_move_all(koma_world *world);

/* Moves those that other movers have pushed. */
void motion_apply_pushes(koma_world *world);

/* Touches what an actor passed over on its way from `from`. */
void motion_sense(koma_world *world, uint32_t id, koma_vec from);

#endif
