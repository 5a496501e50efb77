/* The list of orders to walk somewhere, which a click or a script gives. core/move carries them
 * out. */
#ifndef KOMA_STATE_WALK_ORDER_H
#define KOMA_STATE_WALK_ORDER_H

#include "core/state/sim.h"

/* Replaces the actor's order. It goes to the actor `target` if that is not NONE, and else to
 * `goal`. ACTOR_HAS_WALK_ORDER stays set until it arrives, gives up, or is no longer present; it is
 * never set on an actor that cannot go. */
void walk_order_start(struct sim *sim, uint32_t id, koma_vec goal, uint32_t target, bool scripted);
void walk_order_cancel(struct sim *sim, uint32_t id);

/* Or NULL. */
struct walk_order *walk_order_find(const struct sim *sim, uint32_t id);

/* The model by which an actor carries an order out. A script's walk must end on the spot, so every
 * model but one on a grid makes it as `walk` would. */
koma_model walk_order_model(const struct actor *actor, bool scripted);

/* Drops the orders that are over from the list, in one pass. */
void walk_orders_sweep(struct sim *sim);

#endif
