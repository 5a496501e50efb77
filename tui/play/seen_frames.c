#include "tui/play/seen_frames.h"

static const koma_regions NO_REGIONS;

/* The frame's own slot if it has one; or else a slot that is done with; or NULL. */
static struct seen_frame *find_slot(struct seen_frames *frames, uint32_t number, uint32_t on_show)
{
    struct seen_frame *spare = NULL;
    for (uint32_t i = 0; i < frames->slots.count; i++) {
        struct seen_frame *slot = &frames->slots.at[i];
        if (slot->number == number)
            return slot;
        if (!spare && slot->number < on_show)
            spare = slot;
    }
    return spare;
}

bool seen_frames_keep(struct seen_frames *frames, uint32_t number, const koma_regions *regions,
                      uint32_t on_show)
{
    const struct seen_frame frame = {number, regions ? *regions : NO_REGIONS};
    struct seen_frame *slot = find_slot(frames, number, on_show);
    if (!slot)
        return ARRAY_PUSH(&frames->slots, frame);
    *slot = frame;
    return true;
}

const koma_regions *seen_frames_find(const struct seen_frames *frames, uint32_t number)
{
    const struct seen_frame *best = NULL;
    for (uint32_t i = 0; i < frames->slots.count; i++) {
        const struct seen_frame *slot = &frames->slots.at[i];
        if (slot->number >= number && (!best || slot->number < best->number))
            best = slot;
    }
    return best ? &best->regions : &NO_REGIONS;
}

void seen_frames_free(struct seen_frames *frames)
{
    ARRAY_FREE(&frames->slots);
}
