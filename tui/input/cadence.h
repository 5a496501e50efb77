/*
 * Finds auto-repeat in a terminal that reports only presses. A held key sends one event, waits 250
 * to 660 ms, and then repeats every 33 to 83 ms. Only the last key pressed repeats.
 */
#ifndef KOMA_INPUT_CADENCE_H
#define KOMA_INPUT_CADENCE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    REPEAT_GAP_MAX_MS = 105, /* nobody taps faster */
    FIRST_REPEAT_MS = 700,   /* by when a held key has begun to repeat */
    CADENCE_GAPS = 9,
};

/* Zeroed, it is ready. */
struct cadence {
    uint32_t code; /* of the last key */
    int64_t at_ms;
    int64_t gap_ms; /* since the event before, if that was the same key; or INT64_MAX */
    bool repeating;
    int32_t gaps_ms[CADENCE_GAPS]; /* the latest between repeats */
    uint32_t gap_count;
};

/* Whether this event is a repeat. The first repeat cannot be told from a second press. */
bool cadence_hear(struct cadence *cadence, uint32_t code, int64_t now_ms);

/* The silence after which a repeating key has been released. */
int32_t cadence_release_ms(const struct cadence *cadence);

#endif
