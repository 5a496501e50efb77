/* Carries out an order to walk to a place or an actor, under any model. */
#ifndef KOMA_MOVE_WALK_ORDER_H
#define KOMA_MOVE_WALK_ORDER_H

#include "core/move/models.h"
#include "core/move/way.h"

/* Points this tick's command along the mover's order, which it must have, or ends the order.
 * Returns the model to move by. */
koma_model walk_order_steer(struct physics *physics, struct way_finder *ways, struct mover *mover);

#endif
