/* What a koma_replay is, for the files that implement koma_replay.h: a list of parts. */
#ifndef KOMA_REPLAY_REPLAY_API_H
#define KOMA_REPLAY_REPLAY_API_H

#include "core/replay/reader.h"

struct koma_replay {
    /* At least one. Each ends at the next one's first tick, which is later than its own. */
    ARRAY(struct replay *) parts;
    /* A later part counts from its first event, so that one whose header was cut short by a crash
     * is as if it had never been. Until then it is here. */
    struct replay *coming;
    struct reader reader; /* of `coming`, or else of the last part */
    uint32_t line_count;
    size_t read_size, open_size;
};

static inline struct replay *replay_last_part(const koma_replay *replay)
{
    return replay->parts.at[replay->parts.count - 1];
}

/* The index of the part that has a tick, or of the nearest. */
uint32_t replay_part_at(const koma_replay *replay, uint32_t tick);

#endif
