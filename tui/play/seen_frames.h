/*
 * What could be clicked in each frame that the terminal may still show. On a slow link a click was
 * aimed at an earlier frame than the last that was sent. On a fast one, two are enough.
 */
#ifndef KOMA_PLAY_SEEN_FRAMES_H
#define KOMA_PLAY_SEEN_FRAMES_H

#include "core/base/array.h"
#include "core/koma_draw.h"

struct seen_frame {
    uint32_t number;
    koma_regions regions;
};

/* Zeroed, it is empty. */
struct seen_frames {
    ARRAY(struct seen_frame) slots; /* in no order */
};

/* Keeps a frame's regions, which may be NULL for none. The frames before `on_show` may be
 * forgotten. False if memory runs out. */
bool seen_frames_keep(struct seen_frames *frames, uint32_t number, const koma_regions *regions,
                      uint32_t on_show);

/* Those of that frame, or else of the next that is kept, or else none. */
const koma_regions *seen_frames_find(const struct seen_frames *frames, uint32_t number);

void seen_frames_free(struct seen_frames *frames);

#endif
