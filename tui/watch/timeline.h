/*
 * A replay that can be shown at any tick.
 *
 * Snapshots are kept at even intervals, so a seek is one restore and a short run. A second runner,
 * the scout, can go ahead in idle moments to take them before they are wanted. Work is done a step
 * at a time, so that the caller decides how long it may take.
 *
 * A seek past the last snapshot starts from one of the replay's own saved states, if it has any.
 * The scout never does: it checks each of them. Once a hash or a state has been found wrong, no
 * state is used, and a world on show that came from one is run to again.
 *
 * A replay that goes wrong is the one most worth seeing, so a failed hash or expectation is noted
 * and passed over. Only a world that has stopped ends it early.
 */
#ifndef KOMA_WATCH_TIMELINE_H
#define KOMA_WATCH_TIMELINE_H

#include "core/base/array.h"
#include "core/koma_draw.h"
#include "core/koma_replay.h"

struct timeline {
    koma_replay *replay;
    koma_map *map;
    koma_runner *shown, *scout;
    koma_painter *painter; /* of the map on show, or NULL */
    uint32_t first_tick, last_tick;
    uint32_t followed;                /* the seat whose view is shown while it is taken */
    ARRAY(koma_snapshot *) snapshots; /* one every interval_ticks, from the first tick */
    uint32_t interval_ticks;
    uint64_t snapshots_max_bytes;
    bool has_skipped; /* the world on show came from a saved state */
    bool has_diverged;
    koma_error trouble; /* the earliest thing found wrong, or KOMA_OK */
    uint32_t trouble_tick;
};

/* Reads a replay file, and starts at its first tick. One that is not `seekable` keeps no snapshots,
 * and only goes forward. False, with the reason in `trouble`, if it cannot start. Free it either
 * way.
 */
bool timeline_open(struct timeline *timeline, const char *path, bool seekable);

/* The same for a replay in memory, which it takes over. With no room for snapshots it is not
 * seekable. */
bool timeline_start(struct timeline *timeline, koma_replay *replay, uint64_t snapshots_max_bytes);

void timeline_free(struct timeline *timeline);

/* Any step may replace it, and its map: a recording may have several. */
static inline const koma_world *timeline_world(const struct timeline *timeline)
{
    return koma_runner_world(timeline->shown);
}

/* Shows that seat's view; or while it is empty, that of the next that is taken. False, with the
 * reason in `trouble`, if the map has no such seat. */
bool timeline_follow(struct timeline *timeline, uint32_t seat);

/* Follows the player after the one on show, or with a `direction` of -1 the one before. */
void timeline_follow_next(struct timeline *timeline, int32_t direction);

/* koma_draw, for the world on show. */
bool timeline_draw(struct timeline *timeline, koma_display_caps caps, const koma_overlay *overlay,
                   koma_grid *grid, koma_regions *regions);

/* Takes one step toward a tick. False, having done nothing, once it is there or at the end. */
bool timeline_approach(struct timeline *timeline, uint32_t tick);

/* Goes all the way. */
void timeline_seek(struct timeline *timeline, uint32_t tick);

/* Takes one step with the scout. False once there is nothing left to scout. */
bool timeline_scout(struct timeline *timeline);

#endif
