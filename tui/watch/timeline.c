#include "tui/watch/timeline.h"

#include "core/world/world.h"
#include "tui/files/files.h"

enum {
    INTERVAL_MIN_TICKS = 30,
    SNAPSHOTS_MAX = 1024,
    SNAPSHOTS_MAX_BYTES = 256 << 20,
};

/* Roughly: the parts that can be large, twice over for the state on entry to the scene. */
static uint64_t snapshot_bytes(const koma_world *world)
{
    const struct restartable_state *progress = &world->sim.state.restartable;
    return (uint64_t)world->sim.state.actors.count * sizeof(struct actor) +
           2 * ((uint64_t)progress->own_vars.count * sizeof(int32_t) +
                (uint64_t)progress->contacts.count * sizeof(struct contact) +
                (uint64_t)progress->tile_edits.count * sizeof(struct tile_edit));
}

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
        timeline->snapshots.count * snapshot_bytes(world) > SNAPSHOTS_MAX_BYTES)
        drop_every_other_snapshot(timeline);
    return true;
}

static void note_trouble(struct timeline *timeline, const struct runner *runner)
{
    if (timeline->trouble.status != KOMA_OK)
        return;
    timeline->trouble = runner->error;
    timeline->trouble_tick = koma_world_tick(runner->world);
    /* Whatever else is wrong follows from this. */
    timeline->shown.checks_hashes = timeline->shown.checks_expectations = false;
    timeline->scout.checks_hashes = timeline->scout.checks_expectations = false;
}

/* Finishes a tick of `runner`, whose call returned `ok`. */
static void settle(struct timeline *timeline, struct runner *runner, bool ok)
{
    const uint32_t tick = koma_world_tick(runner->world);
    while (!ok) {
        note_trouble(timeline, runner);
        if (koma_world_error(runner->world)->status != KOMA_OK) {
            timeline->last_tick = tick;
            return;
        }
        ok = runner_take_events(runner);
    }
    /* Without this snapshot, later seeks are only slower. */
    if (timeline->snapshots.count > 0 &&
        tick == timeline->snapshots.count * timeline->interval_ticks)
        keep_snapshot(timeline, runner->world);
}

bool timeline_open(struct timeline *timeline, const char *path, bool seekable)
{
    *timeline = (struct timeline){0};
    const struct replay *replay = &timeline->replay;
    if (replay_load(&timeline->replay, path, &timeline->trouble))
        timeline->map = files_open_map_of(replay, &timeline->trouble);
    const koma_map *map = timeline->map;
    if (!map)
        return false;
    timeline->last_tick = replay->ticks;
    timeline->interval_ticks = INTERVAL_MIN_TICKS + replay->ticks / SNAPSHOTS_MAX;
    if (!runner_init(&timeline->shown, replay, map)) {
        timeline->trouble = timeline->shown.error;
        return false;
    }
    if (seekable && !runner_init(&timeline->scout, replay, map))
        return error_no_memory(&timeline->trouble);
    settle(timeline, &timeline->shown, runner_take_events(&timeline->shown));
    if (seekable && !(keep_snapshot(timeline, timeline->shown.world) &&
                      runner_restore(&timeline->scout, timeline->snapshots.at[0])))
        return error_no_memory(&timeline->trouble);
    return true;
}

void timeline_free(struct timeline *timeline)
{
    for (uint32_t i = 0; i < timeline->snapshots.count; i++)
        koma_snapshot_destroy(timeline->snapshots.at[i]);
    ARRAY_FREE(&timeline->snapshots);
    runner_free(&timeline->shown);
    runner_free(&timeline->scout);
    replay_free(&timeline->replay);
    koma_map_destroy(timeline->map);
}

static bool approach(struct timeline *timeline, struct runner *runner, uint32_t tick)
{
    const uint32_t now = koma_world_tick(runner->world);
    tick = tick < timeline->last_tick ? tick : timeline->last_tick;
    if (timeline->snapshots.count > 0) {
        uint32_t nearest = tick / timeline->interval_ticks;
        nearest = nearest < timeline->snapshots.count ? nearest : timeline->snapshots.count - 1;
        if (tick < now || nearest * timeline->interval_ticks > now + 1) {
            if (runner_restore(runner, timeline->snapshots.at[nearest]))
                return true;
            note_trouble(timeline, runner);
            return false;
        }
    }
    if (tick <= now)
        return false;
    settle(timeline, runner, runner_step(runner));
    return true;
}

bool timeline_approach(struct timeline *timeline, uint32_t tick)
{
    return approach(timeline, &timeline->shown, tick);
}

void timeline_seek(struct timeline *timeline, uint32_t tick)
{
    bool moving = true;
    while (moving)
        moving = timeline_approach(timeline, tick);
}

bool timeline_scout(struct timeline *timeline)
{
    return approach(timeline, &timeline->scout, timeline->last_tick);
}
