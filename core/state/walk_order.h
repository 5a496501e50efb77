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

/* The step that one of a way's directions stands for. */
static inline koma_vec way_step(uint32_t direction)
{
    static const koma_vec STEPS[] = {{1, 0},   {1, 1},  {0, 1},  {-1, 1}, {-1, 0},
                                     {-1, -1}, {0, -1}, {1, -1}, {0, 0}};
    assert(direction <= WAY_STAY);
    return STEPS[direction];
}

static inline uint8_t way_direction(koma_vec step)
{
    uint8_t direction = 0;
    while (!vec_equal(way_step(direction), step))
        direction++;
    return direction;
}

/* One step along the axis on which a vector is longer. */
static inline koma_vec way_longer_axis(koma_vec v)
{
    return abs32(v.x) >= abs32(v.y) ? (koma_vec){sign32(v.x), 0} : (koma_vec){0, sign32(v.y)};
}

/* Drops the orders that are over from the list, in one pass. */
void walk_orders_sweep(struct sim *sim);

/* `order` may be NULL. */
static inline bool walk_order_outranks(const struct walk_order *order, enum patrol patrol)
{
    return order && order->scripted && order->patrol < patrol;
}

#endif
