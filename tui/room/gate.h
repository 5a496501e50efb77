/* Limits the rate of one player's input. What is over the limit is dropped, but never the release
 * of a button whose press got through, so that no key sticks. */
#ifndef KOMA_ROOM_GATE_H
#define KOMA_ROOM_GATE_H

#include "core/koma.h"

enum {
    GATE_EVENTS_PER_TICK = 4,
    GATE_BURST_EVENTS = 256, /* enough to paste the longest answer */
};

/* Zeroed, it is open and has no button down. */
struct input_gate {
    uint32_t spent;
    uint32_t down;
};

static inline void gate_tick(struct input_gate *gate)
{
    gate->spent -= gate->spent < GATE_EVENTS_PER_TICK ? gate->spent : GATE_EVENTS_PER_TICK;
}

static inline bool gate_admits(struct input_gate *gate, koma_input input)
{
    const uint32_t bit = KOMA_BUTTON_BIT(input.button);
    if (input.kind == KOMA_INPUT_RELEASE) {
        const bool was_down = gate->down & bit;
        gate->down &= ~bit;
        return was_down;
    }
    if (gate->spent == GATE_BURST_EVENTS)
        return false;
    gate->spent++;
    if (input.kind == KOMA_INPUT_PRESS)
        gate->down |= bit;
    return true;
}

#endif
