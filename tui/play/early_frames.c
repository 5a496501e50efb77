#include "tui/play/early_frames.h"

#include <assert.h>

enum {
    /* Each keeps a grid. And for a large view, cold caches are a small part of the cost. */
    GRIDS_MAX_BYTES = 400000
};

uint32_t early_frames_room(const struct early_frames *frames, const koma_grid *grid)
{
    const size_t fitting = GRIDS_MAX_BYTES / (grid_bytes(grid) + 1);
    const uint32_t most = fitting < EARLY_FRAMES_MAX ? (uint32_t)fitting : EARLY_FRAMES_MAX;
    return most > frames->count ? most - frames->count : 0;
}

bool early_frames_add(struct early_frames *frames, struct terminal *terminal, int64_t tick,
                      const koma_grid *grid, const koma_regions *regions)
{
    assert(early_frames_room(frames, grid) > 0);
    struct early_frame *frame = &frames->at[frames->count];
    if (!terminal_encode(terminal, grid, &frame->encoded))
        return false;
    frame->tick = tick;
    frame->regions = *regions;
    frames->count++;
    return true;
}

uint32_t early_frames_due(const struct early_frames *frames, int64_t tick)
{
    uint32_t end = frames->first;
    while (end < frames->count && frames->at[end].tick <= tick)
        end++;
    return end - frames->first;
}

const struct early_frame *early_frames_send(struct early_frames *frames, struct terminal *terminal)
{
    assert(frames->first < frames->count);
    const struct early_frame *frame = &frames->at[frames->first++];
    terminal_send(terminal, &frame->encoded);
    return frame;
}

void early_frames_drop(struct early_frames *frames, struct terminal *terminal)
{
    if (frames->first < frames->count)
        terminal_take_back(terminal, &frames->at[frames->first].encoded);
    frames->first = frames->count = 0;
}

void early_frames_free(struct early_frames *frames)
{
    for (uint32_t i = 0; i < EARLY_FRAMES_MAX; i++) {
        buffer_free(&frames->at[i].encoded.bytes);
        koma_grid_free(&frames->at[i].encoded.before.shown);
    }
}
