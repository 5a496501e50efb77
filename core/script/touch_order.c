#include "core/script/touch_order.h"

#include <string.h>

#include "core/base/sort.h"
#include "core/state/contact.h"

static int compare_passings(const void *left, const void *right)
{
    const struct passing *a = left;
    const struct passing *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

void touch_order_find(struct touch_order *order, struct sim *sim)
{
    const contact_array *contacts = &sim->state.restartable.contacts;
    const uint32_t count = sim->passings.count;
    order->late.count = 0;
    if (count == 0 || contacts->count == 0 ||
        !sim_allocated(sim, ARRAY_RESERVE(&order->late, count) &&
                                ARRAY_RESIZE(&order->is_late, contacts->count)))
        return;
    memset(order->is_late.at, 0, contacts->count * sizeof *order->is_late.at);
    sort_stably(sim->passings.at, count, sizeof *sim->passings.at, compare_passings);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = contacts_find(contacts, sim->passings.at[i].key);
        /* A shape of several pieces, or a wall of several tiles, is met more than once. */
        if (index == NONE || contacts->at[index].phase != KOMA_BEGAN || order->is_late.at[index])
            continue;
        order->is_late.at[index] = true;
        order->late.at[order->late.count++] = index;
    }
}

void touch_order_free(struct touch_order *order)
{
    ARRAY_FREE(&order->late);
    ARRAY_FREE(&order->is_late);
}
