/*
 * When a recording gets its next saved state. A seek runs on from the state before it, so what
 * counts is how much work the ticks in between are: a heavy game gets states often, and a light one
 * seldom. But states never take more than so many bytes a tick, however heavy the game is.
 *
 * Work is estimated from the world and not from a clock, so the same play gives the same file.
 */
#ifndef KOMA_REPLAY_STATE_SPACING_H
#define KOMA_REPLAY_STATE_SPACING_H

#include "core/koma.h"

enum {
    WHOLE_SHARE = 100 /* percent */
};

/* Start with all but `last_tick` zeroed. */
struct state_spacing {
    uint32_t last_tick; /* of the last state, or of the part's start */
    /* Of the ticks since then that this recorder has seen. A game that was continued has had
     * others, which are taken to have been alike. */
    uint64_t work_ns;
    uint32_t ticks;
    uint64_t event_bytes;
    size_t size; /* of the state when it was last spelt, written or not; or 0 */
};

/* After each step. */
void state_spacing_count(struct state_spacing *spacing, const koma_world *world);

/* Whether a state of `size` bytes is due at that tick, if states may be that share of the text. */
bool state_spacing_is_due(const struct state_spacing *spacing, uint32_t tick, uint32_t share);

#endif
