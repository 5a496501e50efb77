#include "tui/watch/timeline.h"

#include "core/base/error.h"
#include "tui/files/files.h"
#include "tui/save/follow.h"

enum {
    INTERVAL_MIN_TICKS = 30,
    SKIP_MIN_TICKS = KOMA_TICKS_PER_SECOND, /* playing on checks every line */
    SNAPSHOTS_MAX = 1024,
    SNAPSHOTS_MAX_BYTES = 256 << 20,
};

static void drop_every_other_snapshot(struct timeline *timeline)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < timeline->snapshots.count; i++) {
        if (i % 2 == 0)
            timeline->snapshots.at[kept++] = timeline->snapshots.at[i];
        else
            koma_snapshot_destroy(timeline->snapshots.at[i]);
    }
    timeline->snapshots.count = kept;
    timeline->interval_ticks *= 2;
}

/* False when memory runs out. */
static bool keep_snapshot(struct timeline *timeline, const koma_world *world)
{
    koma_snapshot *snapshot = koma_snapshot_create(world);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the array's items are pointers. */
    if (!snapshot || !ARRAY_PUSH(&timeline->snapshots, snapshot)) {
        koma_snapshot_destroy(snapshot);
        return false;
    }
    if (timeline->snapshots.count > 2 &&
        timeline->snapshots.count * (uint64_t)koma_snapshot_size(snapshot) >
            timeline->snapshots_max_bytes)
        drop_every_other_snapshot(timeline);
    return true;
}

/* Only the earliest is kept: whatever else is wrong probably follows from it. */
static void note_trouble(struct timeline *timeline, const koma_error *error, uint32_t tick)
{
    timeline->has_diverged |= error->status == KOMA_DIVERGED;
    if (timeline->trouble.status != KOMA_OK && timeline->trouble_tick <= tick)
        return;
    timeline->trouble = *error;
    timeline->trouble_tick = tick;
}

static uint32_t snapshot_tick(const struct timeline *timeline, uint32_t index)
{
    return timeline->first_tick + index * timeline->interval_ticks;
}

static bool rests_on_state(const struct timeline *timeline, const koma_runner *runner)
{
    return runner == timeline->shown && timeline->has_skipped;
}

/* Runs to `tick`, which is the present one or the next, past any failed checks. */
static void run_to(struct timeline *timeline, koma_runner *runner, uint32_t tick)
{
    koma_error error;
    uint32_t failed_line = UINT32_MAX;
    while (koma_runner_seek(runner, tick, &error) != KOMA_OK) {
        const koma_world *world = koma_runner_world(runner);
        note_trouble(timeline, &error, koma_world_tick(world));
        /* Each failed check is met once, but a part that cannot start is met for ever. */
        if (koma_world_error(world)->status != KOMA_OK || error.line == failed_line) {
            timeline->last_tick = koma_world_tick(world);
            return;
        }
        failed_line = error.line;
    }
    /* Without this snapshot, later seeks are only slower. */
    if (timeline->snapshots.count > 0 && !rests_on_state(timeline, runner) &&
        tick == snapshot_tick(timeline, timeline->snapshots.count))
        keep_snapshot(timeline, koma_runner_world(runner));
}

bool timeline_open(struct timeline *timeline, const char *path, bool seekable)
{
    *timeline = (struct timeline){0};
    koma_replay *replay = files_open_replay(path, &timeline->trouble);
    return replay && timeline_start(timeline, replay, seekable ? SNAPSHOTS_MAX_BYTES : 0);
}

bool timeline_start(struct timeline *timeline, koma_replay *replay, uint64_t snapshots_max_bytes)
{
    *timeline = (struct timeline){.replay = replay, .snapshots_max_bytes = snapshots_max_bytes};
    koma_error *trouble = &timeline->trouble;
    timeline->map = files_open_map_of(timeline->replay, trouble);
    if (timeline->map &&
        koma_replay_resolve(timeline->replay, timeline->map, UINT32_MAX, trouble) == KOMA_OK)
        timeline->shown = koma_runner_create(timeline->replay, timeline->map, NULL, trouble);
    if (!timeline->shown)
        return false;
    timeline->first_tick = koma_replay_describe(timeline->replay).first_tick;
    timeline->last_tick = koma_replay_describe(timeline->replay).ticks;
    timeline->interval_ticks =
        INTERVAL_MIN_TICKS + (timeline->last_tick - timeline->first_tick) / SNAPSHOTS_MAX;
    run_to(timeline, timeline->shown, timeline->first_tick);
    timeline_follow(timeline, 1);
    if (snapshots_max_bytes == 0)
        return true;
    timeline->scout = koma_runner_create(timeline->replay, timeline->map, NULL, NULL);
    return (timeline->scout && keep_snapshot(timeline, timeline_world(timeline)) &&
            koma_runner_restore(timeline->scout, timeline->snapshots.at[0]) == KOMA_OK) ||
           error_no_memory(trouble);
}

void timeline_free(struct timeline *timeline)
{
    for (uint32_t i = 0; i < timeline->snapshots.count; i++)
        koma_snapshot_destroy(timeline->snapshots.at[i]);
    ARRAY_FREE(&timeline->snapshots);
    koma_painter_destroy(timeline->painter);
    koma_runner_destroy(timeline->shown);
    koma_runner_destroy(timeline->scout);
    koma_replay_destroy(timeline->replay);
    koma_map_destroy(timeline->map);
}

static bool jump(struct timeline *timeline, koma_runner *runner, const koma_snapshot *snapshot)
{
    timeline->has_skipped &= runner != timeline->shown;
    if (koma_runner_restore(runner, snapshot) == KOMA_OK)
        return true;
    koma_error error;
    error_no_memory(&error);
    note_trouble(timeline, &error, koma_world_tick(koma_runner_world(runner)));
    return false;
}

/* Goes to one of the replay's saved states, if that shortens the way to `tick`. */
static bool skip(struct timeline *timeline, uint32_t tick)
{
    const uint32_t before = koma_world_tick(timeline_world(timeline));
    if (timeline->has_diverged || tick < snapshot_tick(timeline, timeline->snapshots.count) ||
        (tick >= before && tick - before <= SKIP_MIN_TICKS))
        return false;
    koma_error error;
    if (koma_runner_skip(timeline->shown, tick, &error) != KOMA_OK) {
        note_trouble(timeline, &error, tick);
        timeline->has_diverged = true;
    }
    const uint32_t after = koma_world_tick(timeline_world(timeline));
    if (after == before)
        return false;
    timeline->has_skipped = true;
    run_to(timeline, timeline->shown, after);
    return true;
}

static bool approach(struct timeline *timeline, koma_runner *runner, uint32_t tick)
{
    const uint32_t now = koma_world_tick(koma_runner_world(runner));
    tick = tick < timeline->last_tick ? tick : timeline->last_tick;
    tick = tick > timeline->first_tick ? tick : timeline->first_tick;
    if (runner == timeline->shown && skip(timeline, tick))
        return true;
    if (timeline->snapshots.count > 0) {
        uint32_t nearest = (tick - timeline->first_tick) / timeline->interval_ticks;
        nearest = nearest < timeline->snapshots.count ? nearest : timeline->snapshots.count - 1;
        if (tick < now || snapshot_tick(timeline, nearest) > now + 1 ||
            (timeline->has_diverged && rests_on_state(timeline, runner)))
            return jump(timeline, runner, timeline->snapshots.at[nearest]);
    }
    if (tick <= now)
        return false;
    run_to(timeline, runner, now + 1);
    return true;
}

bool timeline_approach(struct timeline *timeline, uint32_t tick)
{
    const uintptr_t before = (uintptr_t)timeline_world(timeline);
    const bool moved = approach(timeline, timeline->shown, tick);
    if ((uintptr_t)timeline_world(timeline) != before) {
        koma_painter_destroy(timeline->painter);
        timeline->painter = NULL;
    }
    follow_seat(koma_runner_world(timeline->shown), timeline->followed);
    return moved;
}

bool timeline_follow(struct timeline *timeline, uint32_t seat)
{
    timeline->followed = seat;
    follow_seat(koma_runner_world(timeline->shown), seat);
    return follow_check(timeline->map, seat, &timeline->trouble);
}

void timeline_follow_next(struct timeline *timeline, int32_t direction)
{
    koma_world *world = koma_runner_world(timeline->shown);
    timeline->followed = follow_next(world, koma_world_selected(world), direction);
}

bool timeline_draw(struct timeline *timeline, koma_display_caps caps, const koma_overlay *overlay,
                   koma_grid *grid, koma_regions *regions)
{
    const koma_world *world = timeline_world(timeline);
    if (!timeline->painter)
        timeline->painter = koma_painter_create(koma_world_describe(world).map, caps);
    if (!timeline->painter)
        return false;
    koma_painter_set_caps(timeline->painter, caps);
    return koma_draw(timeline->painter, world, overlay, grid, regions);
}

void timeline_seek(struct timeline *timeline, uint32_t tick)
{
    bool moving = true;
    while (moving)
        moving = timeline_approach(timeline, tick);
}

bool timeline_scout(struct timeline *timeline)
{
    return approach(timeline, timeline->scout, timeline->last_tick);
}
