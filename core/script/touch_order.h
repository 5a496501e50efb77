/* The touches that an actor that is not solid runs into are announced last, and in the order in
 * which it met them. Otherwise a shot could hit what stands behind a thin wall. */
#ifndef KOMA_SCRIPT_TOUCH_ORDER_H
#define KOMA_SCRIPT_TOUCH_ORDER_H

#include "core/state/sim.h"

/* Start with it zeroed. */
struct touch_order {
    ARRAY(uint32_t) late; /* indices of contacts, in their order */
    ARRAY(bool) is_late;  /* for each contact, unless none is */
};

/* Works it out from the tick's passings. */
void touch_order_find(struct touch_order *order, struct sim *sim);
void touch_order_free(struct touch_order *order);

static inline bool touch_is_late(const struct touch_order *order, uint32_t contact)
{
    return order->late.count > 0 && order->is_late.at[contact];
}

#endif
