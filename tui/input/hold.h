/*
 * Buttons that are held on the player's behalf, until a time.
 *
 * A first press may be a tap or the start of a hold, and nothing tells which until the repeat delay
 * is over. So it glides: it starts at full strength, and then spreads the rest of one tap's travel
 * over the delay. A tap goes no further than it should, and a hold never stands still.
 */
#ifndef KOMA_INPUT_HOLD_H
#define KOMA_INPUT_HOLD_H

#include "core/koma.h"

enum {
    STRENGTH_FULL = 100,
    TAP_TRAVEL = KOMA_TILE,
};

enum hold_kind {
    HOLD_BRIEF,     /* a tap at full strength */
    HOLD_GLIDING,   /* a tap, or a hold that has yet to repeat */
    HOLD_ASSUMED,   /* taken for a hold, since the player was already moving */
    HOLD_REPEATING, /* known to be one */
};

/* Zeroed, it is over. */
struct hold {
    uint8_t buttons;
    enum hold_kind kind;
    int64_t until_ms;
    int32_t ticks;     /* that it has lasted; it gets at least one */
    int32_t ticks_max; /* or 0 for no limit */
    uint8_t strength;  /* in percent, for the coming tick */

    /* A glide's. It counts ticks, since a clock's jitter would keep changing its strength. */
    koma_fixed travel_left, quick_travel_left;
    int32_t travel_ticks, waiting_ticks; /* left for its travel; to be waited after that */
};

static inline struct hold hold_start(uint8_t buttons, enum hold_kind kind, int64_t until_ms)
{
    return (struct hold){
        .buttons = buttons, .kind = kind, .until_ms = until_ms, .strength = STRENGTH_FULL};
}

/* It travels for `travel_ms`, and then stays barely pressed until `until_ms`, so that a late repeat
 * is no second press. It takes on what is left of `last`, if that glides the same way. */
struct hold hold_glide(const struct hold *last, uint8_t buttons, int32_t travel_ms,
                       int64_t until_ms, int64_t now_ms);

/* Makes a glide finish at full strength. False if it has finished. */
bool hold_hurry(struct hold *hold);

/* Whether its key is taken to be down, and not just tapped. */
static inline bool hold_is_firm(const struct hold *hold)
{
    return hold->kind == HOLD_ASSUMED || hold->kind == HOLD_REPEATING;
}

/* Sets the coming tick's strength, or ends the hold. A tick at full strength travels `speed`. */
void hold_tick(struct hold *hold, koma_fixed speed, int64_t now_ms);

#endif
