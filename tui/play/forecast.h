/*
 * Finds how long a world's picture stays as it is, if the world gets no input. A copy is run ahead,
 * and the digest of each tick's frame is compared with that of the frame on show. So it knows
 * nothing of what may change a picture, and can miss nothing. A frame that differs may be drawn
 * early and handed over, and then the look goes on beyond it.
 *
 * The copy is kept. Until the world gets input it only follows in the copy's steps, and need not be
 * copied again.
 */
#ifndef KOMA_PLAY_FORECAST_H
#define KOMA_PLAY_FORECAST_H

#include "tui/play/rest.h"

enum {
    WAKE_NS = 40000 /* about what it costs a process to sleep and wake, with its caches gone cold */
};

/* A frame that has just been drawn, and what it was drawn from. */
struct forecast_start {
    const koma_world *world;
    uint64_t revision; /* changes whenever the world gets input */
    koma_painter *painter;
    const koma_overlay *overlay;
    const koma_grid *grid;
    int64_t draw_ns; /* that it took */
    /* It proved to be like the one before. Something may be moving out of sight, so a digest that
     * differs is checked by drawing. */
    bool was_needless;
    struct frame_taker taker;
    uint32_t early_ticks; /* no frame is drawn earlier than that */
    /* Whether the copy has come to anything else that must not wait. */
    bool (*has_news)(void *context, const koma_world *copy);
    void *context;
};

/* Zeroed, it is ready. */
struct forecast {
    koma_world *copy;
    uint64_t revision; /* of the world that it follows from */
    bool is_valid;
    uint64_t digest; /* of its frame, or 0 if that is not known */
    koma_grid drawn; /* scratch space */
    koma_grid taken; /* the last frame that was handed over */
    int64_t debt_ns; /* what looking ahead has cost of late, less what it has saved */
};

/* How many ticks need no drawing, up to REST_MAX_TICKS. It may say fewer: where running
 * ticks twice costs more than waking for them, or memory runs out, it says 0. */
uint32_t forecast_still_ticks(struct forecast *forecast, const struct forecast_start *start);

/* Call it when the world is replaced. Leaves it zeroed. */
void forecast_free(struct forecast *forecast);

#endif
