/*
 * koma_fuzz: plays a map at random, in search of a fault.
 *
 * Random play from the start seldom gets a key and then finds the door. So the fuzzer counts its
 * visits to each situation, which is a place together with the rough values of the variables.
 * Wherever it meets a new one it keeps a branch point: a snapshot that later runs can go on from.
 * Most runs start at a branch point whose situation is seldom visited.
 *
 * Runs are played in rounds, as pool.h describes, so a run learns nothing from the others of its
 * own.
 */
#include <assert.h>
#include <string.h>

#include "core/base/random.h"
#include "core/explore/gestures.h"
#include "core/explore/pool.h"
#include "core/explore/shrink.h"
#include "core/explore/situation.h"
#include "core/explore/trial.h"
#include "core/state/scene.h"

enum {
    DEFAULT_RUNS = 2000,
    DEFAULT_RUN_TICKS = 15 * KOMA_TICKS_PER_SECOND,
    SITUATIONS = 1 << 20,
    SITUATION_TICKS = 16,
    PLACE_TILES = 2,
    BRANCH_POINTS_MAX = 512,
    /* Bounds the memory of the branch points' snapshots. */
    BRANCH_POINT_ACTORS_MAX = 1 << 20,
    /* Bounds the length of a log, and so the time to shrink it. */
    BRANCH_POINT_TICKS_MAX = 15 * 60 * KOMA_TICKS_PER_SECOND,
    BRANCH_POINTS_COMPARED = 8,
    /* A round has one run for each so many that have been played, up to a limit. */
    ROUND_SHARE = 16,
    ROUND_RUNS_MAX = 64,
    /* One run in this many starts afresh, with a seed of its own. */
    FRESH_RUNS = 4,
    /* In ticks times actors: several seconds. */
    SHRINK_WORK = 400 * 1000 * 1000,
    /* What a tick costs with no actors, counted in actors. */
    TICK_WORK = 8,
};

struct branch_point {
    struct input_log log; /* how it was reached */
    koma_snapshot *snapshot;
    uint32_t situation;
};

struct fuzz_run {
    struct input_log log;
    const koma_snapshot *from; /* of the branch point that it goes on from; or NULL */
    uint32_t random;

    /* What it met. */
    id_array situations, scenes;
    ARRAY(struct branch_point) branch_points;
    uint64_t ticks;
    bool finished_the_game;
    struct fault fault;
};

/* What each worker of the pool has to itself. */
struct fuzz_worker {
    koma_trial trial;
    koma_coverage *coverage; /* or NULL */
};

struct fuzzer {
    const koma_map *map;
    uint32_t random, run_ticks;
    struct pool *pool;
    struct fuzz_worker *workers;
    struct fuzz_run *runs;   /* ROUND_RUNS_MAX of them */
    struct fuzz_run *failed; /* the first run that met a fault; or NULL */
    ARRAY(uint16_t) visits;  /* by situation */
    ARRAY(struct branch_point) branch_points;
};

/* Runs begin at the `start` of `origin`. The fuzzer must be freed even after a failure. */
static bool fuzzer_init(struct fuzzer *fuzzer, const koma_fuzz_def *def,
                        const struct replay *origin, koma_verdict *verdict)
{
    fuzzer->map = def->map;
    fuzzer->random = random_stream(def->seed, 0);
    fuzzer->run_ticks = def->ticks ? def->ticks : DEFAULT_RUN_TICKS;
    fuzzer->pool = pool_create(def->jobs);
    fuzzer->workers = calloc(POOL_MAX, sizeof *fuzzer->workers);
    fuzzer->runs = calloc(ROUND_RUNS_MAX, sizeof *fuzzer->runs);
    verdict->scenes_reached = calloc(def->map->scenes.count, sizeof *verdict->scenes_reached);
    if (!fuzzer->pool || !fuzzer->workers || !fuzzer->runs || !verdict->scenes_reached ||
        !ARRAY_RESIZE(&fuzzer->visits, SITUATIONS))
        return error_no_memory(&verdict->error);
    memset(fuzzer->visits.at, 0, SITUATIONS * sizeof *fuzzer->visits.at);
    for (uint32_t i = 0; def->coverage && i < pool_size(fuzzer->pool); i++) {
        fuzzer->workers[i].coverage = koma_coverage_create();
        if (!fuzzer->workers[i].coverage)
            return error_no_memory(&verdict->error);
    }
    for (uint32_t i = 0; i < ROUND_RUNS_MAX; i++)
        fuzzer->runs[i].log.origin = origin;
    /* A mistake in the start is found here, and is not taken for a fault of the first run. */
    koma_trial *trial = &fuzzer->workers[0].trial;
    trial->world = input_log_world(&fuzzer->runs[0].log, def->map, &verdict->error);
    return trial->world;
}

static void branch_point_free(struct branch_point *point)
{
    input_log_free(&point->log);
    koma_snapshot_destroy(point->snapshot);
}

static void fuzzer_free(struct fuzzer *fuzzer)
{
    for (uint32_t i = 0; i < fuzzer->branch_points.count; i++)
        branch_point_free(&fuzzer->branch_points.at[i]);
    ARRAY_FREE(&fuzzer->branch_points);
    ARRAY_FREE(&fuzzer->visits);
    for (uint32_t index = 0; fuzzer->runs && index < ROUND_RUNS_MAX; index++) {
        struct fuzz_run *run = &fuzzer->runs[index];
        for (uint32_t i = 0; i < run->branch_points.count; i++)
            branch_point_free(&run->branch_points.at[i]);
        ARRAY_FREE(&run->branch_points);
        ARRAY_FREE(&run->situations);
        ARRAY_FREE(&run->scenes);
        input_log_free(&run->log);
    }
    for (uint32_t i = 0; fuzzer->workers && i < POOL_MAX; i++) {
        trial_free(&fuzzer->workers[i].trial);
        koma_coverage_destroy(fuzzer->workers[i].coverage);
    }
    free(fuzzer->runs);
    free(fuzzer->workers);
    pool_destroy(fuzzer->pool);
}

/* ---- Situations and branch points ---- */

static uint32_t situation_of(const koma_world *world)
{
    const struct sim *sim = &world->sim;
    const koma_vec tile = tile_of(sim_actor(sim, FIRST_PLAYER)->at);
    const uint64_t place =
        mix_vec(situation_of_globals(sim), (koma_vec){tile.x / PLACE_TILES, tile.y / PLACE_TILES});
    return (uint32_t)mix(mix(place, sim->state.on_title), world_player(world)->window.open) %
           SITUATIONS;
}

/* The least or the most visited of a few that are picked at random. There must be some. */
static struct branch_point *pick_branch_point(struct fuzzer *fuzzer, bool least)
{
    const uint16_t *visits = fuzzer->visits.at;
    struct branch_point *picked = NULL;
    for (int32_t i = 0; i < BRANCH_POINTS_COMPARED; i++) {
        struct branch_point *other =
            &fuzzer->branch_points.at[random_next(&fuzzer->random) % fuzzer->branch_points.count];
        if (!picked || (visits[other->situation] < visits[picked->situation]) == least)
            picked = other;
    }
    return picked;
}

/* Takes over the branch point. If memory runs out, the search goes on without it. */
static void keep_branch_point(struct fuzzer *fuzzer, struct branch_point point)
{
    const uint32_t count = fuzzer->branch_points.count;
    const bool is_new = fuzzer->visits.at[point.situation] == 0;
    const bool full =
        count == BRANCH_POINTS_MAX ||
        (is_new && (uint64_t)count * point.snapshot->state.actors.count > BRANCH_POINT_ACTORS_MAX);
    if (is_new && full) {
        struct branch_point *most_visited = pick_branch_point(fuzzer, false);
        branch_point_free(most_visited);
        *most_visited = point;
    } else if (!is_new || !ARRAY_PUSH(&fuzzer->branch_points, point)) {
        branch_point_free(&point);
    }
}

static void visit(struct fuzzer *fuzzer, uint32_t situation)
{
    if (fuzzer->visits.at[situation] < UINT16_MAX)
        fuzzer->visits.at[situation]++;
}

/* ---- Runs, which change nothing but themselves and their worker ---- */

static void note_situation(const struct fuzzer *fuzzer, struct fuzz_run *run,
                           const koma_world *world)
{
    const uint32_t situation = situation_of(world);
    const uint32_t count = run->branch_points.count;
    bool is_new =
        ARRAY_PUSH(&run->situations, situation) && fuzzer->visits.at[situation] == 0 &&
        koma_world_tick(world) <= BRANCH_POINT_TICKS_MAX && count < BRANCH_POINTS_MAX &&
        (uint64_t)count * world->sim.state.actors.count <= BRANCH_POINT_ACTORS_MAX / ROUND_RUNS_MAX;
    for (uint32_t i = 0; is_new && i < count; i++)
        is_new = run->branch_points.at[i].situation != situation;
    if (!is_new)
        return;
    struct branch_point point = {.snapshot = koma_snapshot_create(world), .situation = situation};
    input_log_copy(&point.log, &run->log);
    input_log_cut(&point.log, koma_world_tick(world));
    if (!point.snapshot || point.log.failed || !ARRAY_PUSH(&run->branch_points, point))
        branch_point_free(&point);
}

static void play_run(void *context, uint32_t worker, uint32_t task)
{
    struct fuzzer *fuzzer = context;
    struct fuzz_run *run = &fuzzer->runs[task];
    koma_trial *trial = &fuzzer->workers[worker].trial;
    koma_coverage *coverage = fuzzer->workers[worker].coverage;
    gestures_append(&run->log, fuzzer->map, KOMA_GESTURES_ALL, fuzzer->run_ticks, &run->random);
    trial_start(trial, fuzzer->map, &run->log);
    if (run->from)
        trial_skip(trial, run->from);
    if (coverage && trial->world && koma_coverage_watch(coverage, trial->world) != KOMA_OK)
        error_no_memory(&trial->fault.error);

    uint64_t ticks = 0;
    for (uint32_t scene = NONE; koma_trial_step(trial);) {
        const struct restartable_state *now = &trial->world->sim.state.restartable;
        ticks++;
        if (now->scene != scene && !ARRAY_PUSH(&run->scenes, now->scene))
            error_no_memory(&trial->fault.error);
        scene = now->scene;
        if (now->finished)
            break;
        if (koma_world_tick(trial->world) % SITUATION_TICKS == 0)
            note_situation(fuzzer, run, trial->world);
    }
    run->ticks = ticks;
    run->fault = trial->fault;
    run->finished_the_game = !fault_found(&run->fault) && koma_world_finished(trial->world);
}

/* ---- Rounds ---- */

static void plan_run(struct fuzzer *fuzzer, struct fuzz_run *run)
{
    run->from = NULL;
    if (fuzzer->branch_points.count > 0 && random_next(&fuzzer->random) % FRESH_RUNS != 0) {
        const struct branch_point *point = pick_branch_point(fuzzer, true);
        visit(fuzzer, point->situation);
        input_log_copy(&run->log, &point->log);
        run->from = point->snapshot;
    } else {
        input_log_cut(&run->log, 0);
        run->log.seed = random_next(&fuzzer->random);
    }
    run->random = random_next(&fuzzer->random);
}

static void take_in(struct fuzzer *fuzzer, struct fuzz_run *run, koma_verdict *verdict)
{
    for (uint32_t i = 0; i < run->branch_points.count; i++)
        keep_branch_point(fuzzer, run->branch_points.at[i]);
    for (uint32_t i = 0; i < run->situations.count; i++)
        visit(fuzzer, run->situations.at[i]);
    for (uint32_t i = 0; i < run->scenes.count; i++)
        verdict->scenes_reached[run->scenes.at[i]] = true;
    run->branch_points.count = run->situations.count = run->scenes.count = 0;
    verdict->runs++;
    verdict->ticks += run->ticks;
    verdict->reached_ending |= run->finished_the_game;
    if (fault_found(&run->fault))
        fuzzer->failed = run;
}

static void play_round(struct fuzzer *fuzzer, uint32_t runs_left, koma_verdict *verdict)
{
    uint32_t count = 0;
    for (; count < runs_left && count <= verdict->runs / ROUND_SHARE && count < ROUND_RUNS_MAX;
         count++)
        plan_run(fuzzer, &fuzzer->runs[count]);
    pool_run(fuzzer->pool, count, play_run, fuzzer);
    for (uint32_t i = 0; i < count && !fuzzer->failed; i++)
        take_in(fuzzer, &fuzzer->runs[i], verdict);
}

static uint32_t fails_at(void *context, const struct input_log *log)
{
    struct fuzzer *fuzzer = context;
    koma_trial *trial = &fuzzer->workers[0].trial;
    trial_start(trial, fuzzer->map, log);
    while (koma_trial_step(trial))
        continue;
    return fault_matches(&trial->fault, &fuzzer->failed->fault) ? trial->fault.tick : NONE;
}

/* Makes the failed run's log as simple as it can, and keeps its fault true of it. */
static void shrink_failure(struct fuzzer *fuzzer)
{
    struct fuzz_run *run = fuzzer->failed;
    koma_trial *trial = &fuzzer->workers[0].trial;
    trial->unchecked = !run->fault.rule;
    if (fails_at(fuzzer, &run->log) == NONE)
        return;
    struct shrinker shrinker = {
        .map = fuzzer->map,
        .best = &run->log,
        .fails_at = fails_at,
        .context = fuzzer,
        .may_click = true,
        .budget_ticks = SHRINK_WORK / (TICK_WORK + trial->world->sim.scene_actors.count),
    };
    if (shrinker_run(&shrinker) && fails_at(fuzzer, &run->log) != NONE)
        run->fault = trial->fault;
}

static void search(struct fuzzer *fuzzer, const koma_fuzz_def *def, koma_verdict *verdict)
{
    const uint32_t runs = def->runs ? def->runs : DEFAULT_RUNS;
    while (!fuzzer->failed && verdict->runs < runs) {
        if (def->progress)
            def->progress(verdict->runs, runs, def->context);
        play_round(fuzzer, runs - verdict->runs, verdict);
    }
    struct fuzz_run *run = fuzzer->failed;
    if (run)
        verdict->error = run->fault.error;
    for (uint32_t i = 0; def->coverage && i < pool_size(fuzzer->pool); i++)
        if (koma_coverage_merge(def->coverage, fuzzer->workers[i].coverage) != KOMA_OK)
            error_no_memory(&verdict->error);
    if (!run || verdict->error.status == KOMA_NO_MEMORY)
        return;
    input_log_cut(&run->log, run->fault.tick);
    verdict->events_found = run->log.events.count;
    shrink_failure(fuzzer);
    verdict_set_fault(verdict, &run->fault, &run->log, def->map,
                      def->map_name ? def->map_name : def->map->name);
}

bool koma_fuzz(const koma_fuzz_def *def, koma_verdict *verdict)
{
    assert(def->map);
    struct fuzzer fuzzer = {0};
    struct replay origin;
    *verdict = (koma_verdict){0};
    if (input_log_origin(&origin, def->map, def->start, &verdict->error) &&
        verdict_admit(def->map, def->ticks, &verdict->error) &&
        fuzzer_init(&fuzzer, def, &origin, verdict))
        search(&fuzzer, def, verdict);
    else
        koma_verdict_free(verdict);
    fuzzer_free(&fuzzer);
    replay_free(&origin);
    return verdict_finish(verdict, def->seed);
}
