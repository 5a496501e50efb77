/* koma_replay.h: running a replay. And koma.h's koma_replay_verify, which is built on that. */
#include <assert.h>

#include "core/replay/chain.h"
#include "core/replay/compare.h"

struct koma_runner {
    struct chain chain;
    koma_runner *baseline; /* or NULL */
    struct comparison comparison;
    uint32_t compared_parts[2]; /* the numbers of those whose maps `comparison` is for, or NONE */
};

koma_runner *koma_runner_create(const koma_replay *replay, const koma_map *map,
                                const koma_runner_def *def, koma_error *error)
{
    assert(replay && map);
    const koma_runner_def given = def ? *def : (koma_runner_def){0};
    koma_runner *runner = malloc(sizeof *runner);
    if (!runner) {
        error_no_memory(error);
        return NULL;
    }
    *runner = (koma_runner){.chain = {.replay = replay,
                                      .map = map,
                                      .coverage = given.coverage,
                                      .skips_all_hashes = given.skips_hashes,
                                      .skips_expectations = given.skips_expectations},
                            .baseline = given.baseline,
                            .compared_parts = {NONE, NONE}};
    if (chain_start(&runner->chain, 0))
        return runner;
    runner_report(&runner->chain.run, error);
    koma_runner_destroy(runner);
    return NULL;
}

void koma_runner_destroy(koma_runner *runner)
{
    if (!runner)
        return;
    chain_free(&runner->chain);
    comparison_free(&runner->comparison);
    free(runner);
}

koma_world *koma_runner_world(const koma_runner *runner)
{
    return runner->chain.run.world;
}

koma_status koma_runner_seek(koma_runner *runner, uint32_t tick, koma_error *error)
{
    return chain_seek(&runner->chain, tick) ? KOMA_OK : runner_report(&runner->chain.run, error);
}

koma_status koma_runner_skip(koma_runner *runner, uint32_t tick, koma_error *error)
{
    return chain_skip(&runner->chain, tick) ? KOMA_OK : runner_report(&runner->chain.run, error);
}

bool koma_runner_done(const koma_runner *runner)
{
    return chain_done(&runner->chain);
}

koma_status koma_runner_restore(koma_runner *runner, const koma_snapshot *snapshot)
{
    return chain_restore(&runner->chain, snapshot) ? KOMA_OK : runner->chain.run.error.status;
}

/* False when memory runs out. */
static bool prepare_comparison(koma_runner *runner)
{
    const struct chain *before = &runner->baseline->chain;
    const struct chain *after = &runner->chain;
    uint32_t *parts = runner->compared_parts;
    if (parts[0] == before->number && parts[1] == after->number)
        return true;
    comparison_free(&runner->comparison);
    const bool ready =
        comparison_init(&runner->comparison, before->run.world->sim.map, after->run.world->sim.map);
    parts[0] = ready ? before->number : NONE;
    parts[1] = after->number;
    return ready;
}

const char *koma_runner_difference(koma_runner *runner)
{
    assert(runner->baseline);
    struct comparison *comparison = &runner->comparison;
    const bool ready = prepare_comparison(runner);
    if (ready && comparison_agrees(comparison, koma_runner_world(runner->baseline),
                                   koma_runner_world(runner)))
        return NULL;
    return ready && !comparison->difference.failed ? comparison->difference.bytes.at
                                                   : koma_status_text(KOMA_NO_MEMORY);
}

/* Runs a part, and lists what it came to in `log`. A failed step or a stopped world is no error
 * here, since the list leads to it again. */
static bool log_run(struct runner *run, struct replay *part, uint32_t last_tick,
                    replay_event_array *log)
{
    run->checks_hashes = run->checks_expectations = false;
    run->log = log;
    if (runner_run_to(run, last_tick) || koma_world_error(run->world)->status != KOMA_OK)
        return true;
    if (run->error.status != KOMA_EXPECTATION_FAILED)
        return false;
    const char *message = run->error.message;
    const struct replay_event failure = {
        .tick = koma_world_tick(run->world),
        .line = run->error.line,
        .kind = REPLAY_FAILURE,
        .source = {.text = replay_add_text(part, message, strlen(message))}};
    return (failure.source.text && ARRAY_PUSH(log, failure)) || error_no_memory(&run->error);
}

koma_status koma_replay_resolve(koma_replay *replay, const koma_map *map, uint32_t last_tick,
                                koma_error *error)
{
    struct replay *part = replay_last_part(replay);
    if (!part->has_steps)
        return KOMA_OK;
    replay_event_array log = {0};
    struct runner run;
    const bool resolved = runner_init(&run, part, map) && log_run(&run, part, last_tick, &log);
    if (resolved) {
        ARRAY_FREE(&part->events);
        part->events = log;
        part->ticks = koma_world_tick(run.world);
        part->has_steps = false;
        part->states.count = 0;
        for (uint32_t i = 0; i < log.count; i++)
            part->states.count += log.at[i].kind == REPLAY_STATE;
    } else {
        ARRAY_FREE(&log);
    }
    runner_free(&run);
    return resolved ? KOMA_OK : runner_report(&run, error);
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
        koma_runner_seek(runner, UINT32_MAX, &cause);

    const koma_world *world = runner ? koma_runner_world(runner) : NULL;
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
