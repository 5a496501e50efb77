/*
 * On a slow link, colours and effects give way before frames do. Quality falls a step after a few
 * frames that took too long to send, and rises after a long run of light ones. Each rise that does
 * not hold doubles the wait for the next. This does no input or output.
 */
#ifndef KOMA_SCREEN_QUALITY_H
#define KOMA_SCREEN_QUALITY_H

#include "core/koma_draw.h"
#include "tui/screen/depth.h"

enum {
    QUALITY_STEPS = 5
};

/* Zeroed, it is at its best. */
struct quality {
    uint32_t step;
    uint32_t heavy_frames, light_frames; /* of late, at this step */
    uint32_t failed_rises;
    bool has_risen;                      /* its last change was a rise */
    int64_t fell_at_rate[QUALITY_STEPS]; /* the link's, when it last fell to each step */
};

/* Notes a frame that has arrived over a link of `rate` bytes a second. True if quality changed. */
bool quality_note_frame(struct quality *quality, int64_t bytes, int64_t rate);

/* The most that the link can afford. */
enum color_depth quality_depth(const struct quality *quality);
koma_effects quality_effects(const struct quality *quality);

#endif
