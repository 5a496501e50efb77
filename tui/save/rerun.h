/* Runs a recording's last part to its end, on the map and under the rules that it was played with.
 */
#ifndef KOMA_SAVE_RERUN_H
#define KOMA_SAVE_RERUN_H

#include "core/koma_replay.h"

/* Who is told how far a long run has got. Zeroed, nobody is. */
struct watcher {
    bool (*tell)(void *context, uint32_t tick, uint32_t last_tick); /* false gives up */
    void *context;
};

/* Zeroed, it is empty. */
struct rerun {
    koma_map *own_map;       /* NULL if it ran on the map that was offered */
    koma_recorder *recorder; /* holds the world, which may have stopped */
};

/* `offered` is used if it is the recording's own map. Replaces what `rerun` held, unless it fails.
 */
bool rerun_replay(struct rerun *rerun, const koma_replay *replay, const koma_map *offered,
                  bool skips_hashes, struct watcher watcher, koma_error *error);

void rerun_free(struct rerun *rerun);

/* Whether a run failed because its watcher gave up, or for want of memory: another would too. */
static inline bool rerun_was_cut_short(const koma_error *error)
{
    return error->status == KOMA_NO_MEMORY || (error->status == KOMA_OVER_LIMIT && !*error->file);
}

#endif
