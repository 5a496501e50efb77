/* When an actor with the platform model jumps, or drops through a one-way floor. */
#ifndef KOMA_MOVE_JUMP_H
#define KOMA_MOVE_JUMP_H

#include "core/collide/physics.h"
#include "core/move/models.h"

/* For a player, by its buttons. Call it once a tick. */
void jump_by_buttons(struct physics *physics, struct player *player, struct mover *mover);

/* For one that has an aim, by what lies just ahead. No way is searched. */
void jump_toward_aim(struct physics *physics, struct mover *mover);

/* Whether an aim is neither above nor below the floor that the actor is on. */
bool jump_aim_is_level(const struct mover *mover);

#endif
