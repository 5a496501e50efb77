/* koma_replay.h: running a replay. And koma.h's koma_replay_verify, which is built on that. */
#include <assert.h>

#include "core/replay/compare.h"
#include "core/replay/replay_api.h"
#include "core/replay/runner.h"

struct koma_runner {
    struct runner run;
    koma_runner *baseline; /* or NULL */
    struct comparison comparison;
};

static const koma_map *map_of(const struct runner *run)
{
    return koma_world_describe(run->world).map;
}

koma_runner *koma_runner_create(const koma_replay *replay, const koma_map *map,
                                const koma_runner_def *def, koma_error *error)
{
    assert(replay && map);
    koma_runner *runner = calloc(1, sizeof *runner);
    if (!runner) {
        error_no_memory(error);
        return NULL;
    }
    struct runner *run = &runner->run;
    runner->baseline = def ? def->baseline : NULL;
    if (runner_init(run, &replay->data, map) &&
        (!runner->baseline ||
         comparison_init(&runner->comparison, map_of(&runner->baseline->run), map) ||
         error_no_memory(&run->error))) {
        run->checks_hashes &= !def || !def->skips_hashes;
        run->checks_expectations = !def || !def->skips_expectations;
        return runner;
    }
    runner_report(run, error);
    koma_runner_destroy(runner);
    return NULL;
}

void koma_runner_destroy(koma_runner *runner)
{
    if (!runner)
        return;
    runner_free(&runner->run);
    comparison_free(&runner->comparison);
    free(runner);
}

koma_world *koma_runner_world(const koma_runner *runner)
{
    return runner->run.world;
}

/* By way of a snapshot, because the caller may hold a pointer to the world. */
static bool go_to_start(struct runner *run)
{
    struct runner fresh;
    koma_snapshot *start =
        runner_init(&fresh, run->replay, map_of(run)) ? koma_snapshot_create(fresh.world) : NULL;
    const bool restored = start && koma_snapshot_restore(start, run->world) == KOMA_OK;
    koma_snapshot_destroy(start);
    runner_free(&fresh);
    if (restored)
        run->next_event = 0;
    return restored || error_no_memory(&run->error);
}

koma_status koma_runner_seek(koma_runner *runner, uint32_t tick, koma_error *error)
{
    struct runner *run = &runner->run;
    if ((tick >= koma_world_tick(run->world) || go_to_start(run)) && runner_run_to(run, tick))
        return KOMA_OK;
    return runner_report(run, error);
}

koma_status koma_runner_restore(koma_runner *runner, const koma_snapshot *snapshot)
{
    return runner_restore(&runner->run, snapshot) ? KOMA_OK : runner->run.error.status;
}

const char *koma_runner_difference(koma_runner *runner)
{
    assert(runner->baseline);
    struct comparison *comparison = &runner->comparison;
    if (comparison_agrees(comparison, runner->baseline->run.world, runner->run.world))
        return NULL;
    return comparison->difference.failed ? koma_status_text(KOMA_NO_MEMORY)
                                         : comparison->difference.bytes.at;
}

koma_status koma_replay_verify(const char *path, koma_replay_result *result, koma_error *error)
{
    koma_error cause = {.status = KOMA_OK};
    koma_replay *replay = koma_replay_load(path, &cause);
    koma_map *map = replay ? koma_replay_open_map(replay, NULL, &cause) : NULL;
    if (map)
        koma_map_drop_source(map);
    koma_runner *runner = map ? koma_runner_create(replay, map, NULL, &cause) : NULL;
    if (runner)
        koma_runner_seek(runner, KOMA_TICKS_MAX, &cause);

    const koma_world *world = runner ? runner->run.world : NULL;
    if (result)
        *result = world ? (koma_replay_result){koma_world_tick(world), koma_world_hash(world)}
                        : (koma_replay_result){0};
    if (error)
        *error = cause;
    koma_runner_destroy(runner);
    koma_map_destroy(map);
    koma_replay_destroy(replay);
    return cause.status;
}
