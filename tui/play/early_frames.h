/*
 * Frames that are drawn and encoded before their ticks are due. A process that wakes finds its
 * caches cold, so the first frame that it makes costs it several times as much as the next. It
 * therefore makes a few at once, and on later wakings only sends them.
 */
#ifndef KOMA_PLAY_EARLY_FRAMES_H
#define KOMA_PLAY_EARLY_FRAMES_H

#include "tui/screen/terminal.h"

enum {
    EARLY_FRAMES_MAX = 6
};

struct early_frame {
    int64_t tick;
    struct encoded_frame encoded;
    koma_regions regions;
};

/* Those from `first` up to `count` are yet to be sent. Zeroed, there are none. */
struct early_frames {
    struct early_frame at[EARLY_FRAMES_MAX];
    uint32_t first, count;
};

/* How many may be added, for a view like that grid. */
uint32_t early_frames_room(const struct early_frames *frames, const koma_grid *grid);

/* Adds one for a later tick than the last. False if the terminal cannot take it. */
bool early_frames_add(struct early_frames *frames, struct terminal *terminal, int64_t tick,
                      const koma_grid *grid, const koma_regions *regions);

/* How many are for that tick, or an earlier one. */
uint32_t early_frames_due(const struct early_frames *frames, int64_t tick);

/* Sends the first, and returns it. */
const struct early_frame *early_frames_send(struct early_frames *frames, struct terminal *terminal);

/* Call it before any other frame is presented. */
void early_frames_drop(struct early_frames *frames, struct terminal *terminal);

void early_frames_free(struct early_frames *frames);

#endif
