/* How long a game may be left alone, counted in the ticks that come next. */
#ifndef KOMA_PLAY_REST_H
#define KOMA_PLAY_REST_H

#include "core/koma_draw.h"
#include "tui/system/clock.h"

enum {
    /* What cannot be foreseen, such as trouble with a file, shows no later than this. */
    REST_MAX_TICKS = 2 * KOMA_TICKS_PER_SECOND / 3
};

struct rest {
    uint32_t still_ticks; /* need no drawing: each has the picture before it, or an early frame */
    uint32_t free_ticks;  /* may be run late, if they get no frame */
};

/* Takes frames that are drawn early, as early_frames.h explains. Zeroed, it takes none. */
struct frame_taker {
    uint32_t room; /* for that many */
    /* The frame is due after that many more ticks. False if it is refused. */
    bool (*take)(void *context, uint32_t ticks, const koma_grid *grid, const koma_regions *regions);
    void *context;
};

struct tick_clock {
    int64_t epoch_us;
    int64_t ticks; /* that have been run since then */
};

static inline int64_t tick_due_us(struct tick_clock clock, int64_t tick)
{
    return clock.epoch_us + tick * US_PER_SECOND / KOMA_TICKS_PER_SECOND + 1;
}

/* When a tick is due that has `before` others still ahead of it. */
static inline int64_t coming_tick_ms(struct tick_clock clock, uint32_t before)
{
    return tick_due_us(clock, clock.ticks + before + 1) / US_PER_MS;
}

#endif
