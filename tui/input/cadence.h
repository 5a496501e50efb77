/*
 * Finds auto-repeat in a terminal that reports only presses. A held key sends one event, waits for
 * the repeat delay of 250 to 660 ms, and then repeats every 25 to 83 ms. Only the last key pressed
 * repeats. A link may also deliver events in batches: mosh always, and any link after a stall.
 */
#ifndef KOMA_INPUT_CADENCE_H
#define KOMA_INPUT_CADENCE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    REPEAT_DELAY_MIN_MS = 140, /* the range that desktops offer */
    REPEAT_DELAY_MAX_MS = 1100,
    RELEASE_MIN_MS = 120,
    TIMINGS_KEPT = 9,
};

/* What an event is, as far as its timing tells. */
enum beat {
    BEAT_PRESS,
    BEAT_UNSURE, /* a second tap or a first repeat: only what follows it can tell */
    BEAT_REPEAT,
};

/* The latest few measurements of one interval. */
struct timings {
    int32_t ms[TIMINGS_KEPT];
    uint32_t count;
};

/* Zeroed, it is ready. */
struct cadence {
    int32_t remembered_delay_ms; /* from an earlier run, or 0 */
    struct timings delays;
    struct timings gaps; /* between repeats, or between batches of them */

    /* The last event. */
    uint32_t code;
    int64_t at_ms;
    enum beat beat;
    bool batched; /* it came together with the one before */
    bool again;   /* it followed the same key soon enough to be part of one hold */

    /* The last pause that was too long to lie between repeats, and what has come since. */
    int64_t pause_ms;
    enum beat before_pause;
    uint32_t quick_events, inhuman_events;
};

enum beat cadence_hear(struct cadence *cadence, uint32_t code, int64_t now_ms);

/* Takes an event that the terminal has labelled itself. It may stop doing so with the key held. */
void cadence_hear_exact(struct cadence *cadence, uint32_t code, bool down, int64_t now_ms);

/* The repeat delay as measured or remembered, or 0. */
int32_t cadence_known_delay_ms(const struct cadence *cadence);

/* After a press, when its first repeat is expected, and when it can no longer come. */
int32_t cadence_first_repeat_ms(const struct cadence *cadence);
int32_t cadence_first_repeat_limit_ms(const struct cadence *cadence);

/* The silence after which a repeating key has been released. */
int32_t cadence_release_ms(const struct cadence *cadence);

#endif
