/* A held pointer leads the player straight at it, from before it is known whether the press is a
 * click. Until that is known, the player waits where a click's walk would go round. */
#ifndef KOMA_MOVE_WALK_PRESS_H
#define KOMA_MOVE_WALK_PRESS_H

#include "core/move/models.h"
#include "core/move/walker.h"

/* For a mover whose command `may_be_click`: call these before and after its model. */
void walk_press_steer(struct physics *physics, struct walks *walks, struct mover *mover);
void walk_press_restrain(struct physics *physics, struct walks *walks, const struct mover *mover);

#endif
