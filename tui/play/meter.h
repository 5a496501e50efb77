/* The overlay's figures, averaged over a second. */
#ifndef KOMA_PLAY_METER_H
#define KOMA_PLAY_METER_H

#include "core/koma.h"
#include "core/koma_draw.h"

/* Zeroed, it is ready. */
struct meter {
    koma_debug_figures figures;
    uint32_t ticks;
    int64_t busy_ns;
    uint64_t bytes_before;
};

static inline void meter_tick(struct meter *meter, int64_t busy_ns, uint64_t bytes_sent)
{
    meter->busy_ns += busy_ns;
    if (++meter->ticks < KOMA_TICKS_PER_SECOND)
        return;
    *meter = (struct meter){
        .figures = {.tick_ns = (uint32_t)(meter->busy_ns / KOMA_TICKS_PER_SECOND),
                    .bytes_per_second = (uint32_t)(bytes_sent - meter->bytes_before)},
        .bytes_before = bytes_sent,
    };
}

#endif
