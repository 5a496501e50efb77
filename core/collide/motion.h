/* Carries movers through the tiles and fixtures, each by itself. Most meet nothing, so each is
 * first given a quick look, and only those near something go the slow way. */
#ifndef KOMA_COLLIDE_MOTION_H
#define KOMA_COLLIDE_MOTION_H

#include "core/collide/physics.h"

/* Moves each by its velocity, and notes the bounds of its path. */
void motion_move_all(struct physics *physics);

/* Moves those that other movers have pushed. */
void motion_apply_pushes(struct physics *physics);

/* Touches what an actor passed over on its way from `from`. */
void motion_sense(struct physics *physics, uint32_t id, koma_vec from);

#endif
