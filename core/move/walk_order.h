/* Carries out orders to walk to a place or an actor, under any model. */
#ifndef KOMA_MOVE_WALK_ORDER_H
#define KOMA_MOVE_WALK_ORDER_H

#include "core/move/models.h"
#include "core/move/walker.h"

/* Call it before anyone is steered. It makes the searches that earlier ticks had no time for. */
void walks_begin_tick(struct walks *walks, struct physics *physics);

/* Points this tick's command along the mover's order, which it must have, or ends the order.
 * Returns the model to move by. */
koma_model walk_order_steer(struct physics *physics, struct walks *walks, struct mover *mover);

/* Call it after that model, if the order goes on. It holds back a move that would shove someone. */
void walk_order_restrain(struct physics *physics, struct walks *walks, const struct mover *mover);

/* For an actor that falls, in place of the two above. It heads straight for its goal. */
void walk_order_steer_faller(struct physics *physics, struct walks *walks, struct mover *mover);

void walks_free(struct walks *walks);

#endif
