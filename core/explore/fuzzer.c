/*
 * koma_fuzz: plays a map at random, in search of a fault.
 *
 * Random play from the start seldom gets a key and then finds the door. So the fuzzer counts its
 * visits to each situation, which is a place together with the rough values of the variables.
 * Wherever it meets a new one it keeps a branch point: a snapshot that later runs can go on from.
 * Most runs start at a branch point whose situation is seldom visited.
 */
#include <assert.h>
#include <string.h>

#include "core/base/random.h"
#include "core/explore/gestures.h"
#include "core/explore/shrink.h"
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

struct fuzzer {
    const koma_map *map;
    koma_coverage *coverage; /* or NULL */
    uint32_t random;
    struct input_log log; /* of the last run; after a fault, one that ends in it */
    koma_trial trial;
    struct fault fault;
    ARRAY(uint16_t) visits; /* by situation */
    ARRAY(struct branch_point) branch_points;

    /* What the runs so far have done. */
    uint64_t ticks;
    ARRAY(bool) scenes_seen;
    bool finished_the_game;
};

/* Runs begin at the `start` of `origin`. The fuzzer must be freed even after a failure. */
static bool fuzzer_init(struct fuzzer *fuzzer, const koma_map *map, const struct replay *origin,
                        uint64_t seed, koma_error *error)
{
    *fuzzer = (struct fuzzer){.map = map, .random = random_stream(seed, 0), .log.origin = origin};
    fuzzer->trial.world = input_log_world(&fuzzer->log, map, error);
    if (!fuzzer->trial.world)
        return false;
    if (!ARRAY_RESIZE(&fuzzer->visits, SITUATIONS) ||
        !ARRAY_RESIZE(&fuzzer->scenes_seen, map->scenes.count))
        return error_no_memory(error);
    memset(fuzzer->visits.at, 0, SITUATIONS * sizeof *fuzzer->visits.at);
    memset(fuzzer->scenes_seen.at, 0, map->scenes.count * sizeof *fuzzer->scenes_seen.at);
    return true;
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
    ARRAY_FREE(&fuzzer->scenes_seen);
    trial_free(&fuzzer->trial);
    input_log_free(&fuzzer->log);
}

/* ---- Situations and branch points ---- */

/* Small values as they are, and the rest by size, so a clock does not make every moment new. */
static uint32_t roughly(int32_t value)
{
    uint32_t rough = 0;
    for (; value > 8 || value < -8; value /= 4)
        rough += 32;
    return rough ? rough + (value < 0) : (uint32_t)value;
}

static uint32_t situation_of(const koma_world *world)
{
    const struct restartable_state *now = &world->sim.state.restartable;
    const koma_vec tile = tile_of(sim_actor(&world->sim, FIRST_PLAYER)->at);
    const uint32_t parts[] = {(uint32_t)tile.x / PLACE_TILES, (uint32_t)tile.y / PLACE_TILES,
                              world->sim.state.on_title, world_player(world)->window.open,
                              roughly((int32_t)now->tile_edits.count)};
    uint32_t mixed = random_stream(0, now->scene);
    for (size_t i = 0; i < LENGTH(parts); i++)
        mixed = random_stream((uint64_t)mixed << 32, parts[i]);
    for (uint32_t i = 0; i < now->vars.count; i++)
        mixed = random_stream(
            (uint64_t)mixed << 32,
            roughly(value_is(now->vars.at[i], ANY_NUMBER) ? value_truncated(now->vars.at[i]) : 0));
    return mixed % SITUATIONS;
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

/* If memory runs out, the search goes on without this branch point. */
static void keep_branch_point(struct fuzzer *fuzzer, uint32_t situation)
{
    const koma_world *world = fuzzer->trial.world;
    struct branch_point point = {.snapshot = koma_snapshot_create(world), .situation = situation};
    input_log_copy(&point.log, &fuzzer->log);
    input_log_cut(&point.log, koma_world_tick(world));

    const uint32_t count = fuzzer->branch_points.count;
    const bool whole = point.snapshot && !point.log.failed;
    const bool full = count == BRANCH_POINTS_MAX ||
                      (uint64_t)count * world->sim.state.actors.count > BRANCH_POINT_ACTORS_MAX;
    if (whole && full) {
        struct branch_point *most_visited = pick_branch_point(fuzzer, false);
        branch_point_free(most_visited);
        *most_visited = point;
    } else if (!whole || !ARRAY_PUSH(&fuzzer->branch_points, point)) {
        branch_point_free(&point);
    }
}

static void visit(struct fuzzer *fuzzer, uint32_t situation)
{
    if (fuzzer->visits.at[situation] < UINT16_MAX)
        fuzzer->visits.at[situation]++;
}

static void note_situation(struct fuzzer *fuzzer)
{
    const koma_world *world = fuzzer->trial.world;
    const uint32_t situation = situation_of(world);
    if (fuzzer->visits.at[situation] == 0 && koma_world_tick(world) <= BRANCH_POINT_TICKS_MAX)
        keep_branch_point(fuzzer, situation);
    visit(fuzzer, situation);
}

/* ---- Runs ---- */

static void start_run(struct fuzzer *fuzzer, uint32_t ticks)
{
    struct input_log *log = &fuzzer->log;
    const struct branch_point *point = NULL;
    if (fuzzer->branch_points.count > 0 && random_next(&fuzzer->random) % FRESH_RUNS != 0) {
        point = pick_branch_point(fuzzer, true);
        visit(fuzzer, point->situation);
        input_log_copy(log, &point->log);
    } else {
        input_log_cut(log, 0);
        log->seed = random_next(&fuzzer->random);
    }
    gestures_append(log, fuzzer->map, KOMA_GESTURES_ALL, ticks, &fuzzer->random);
    trial_start(&fuzzer->trial, fuzzer->map, log);
    if (point)
        trial_skip(&fuzzer->trial, point->snapshot);
    const koma_status status = fuzzer->coverage && fuzzer->trial.world
                                   ? koma_coverage_watch(fuzzer->coverage, fuzzer->trial.world)
                                   : KOMA_OK;
    if (status != KOMA_OK)
        error_no_memory(&fuzzer->trial.fault.error);
}

/* Plays one run of up to `ticks`. False if it found a fault; running out of memory is one. */
static bool fuzzer_run(struct fuzzer *fuzzer, uint32_t ticks)
{
    koma_trial *trial = &fuzzer->trial;
    start_run(fuzzer, ticks);
    while (koma_trial_step(trial)) {
        fuzzer->ticks++;
        fuzzer->scenes_seen.at[trial->world->sim.state.restartable.scene] = true;
        if (koma_world_finished(trial->world)) {
            fuzzer->finished_the_game = true;
            break;
        }
        if (koma_world_tick(trial->world) % SITUATION_TICKS == 0)
            note_situation(fuzzer);
    }
    fuzzer->fault = trial->fault;
    if (fault_found(&fuzzer->fault))
        input_log_cut(&fuzzer->log, fuzzer->fault.tick);
    return !fault_found(&fuzzer->fault);
}

static uint32_t fails_at(void *context, const struct input_log *log)
{
    struct fuzzer *fuzzer = context;
    koma_trial *trial = &fuzzer->trial;
    trial_start(trial, fuzzer->map, log);
    while (koma_trial_step(trial))
        continue;
    return fault_matches(&trial->fault, &fuzzer->fault) ? trial->fault.tick : NONE;
}

/* Makes `log` as simple as it can, and keeps `fault` true of it. */
static void fuzzer_shrink(struct fuzzer *fuzzer)
{
    struct shrinker shrinker = {
        .map = fuzzer->map,
        .best = &fuzzer->log,
        .fails_at = fails_at,
        .context = fuzzer,
        .may_click = true,
        .budget_ticks = SHRINK_WORK / (TICK_WORK + fuzzer->trial.world->sim.scene_actors.count),
    };
    fuzzer->trial.unchecked = !fuzzer->fault.rule;
    if (shrinker_run(&shrinker) && fails_at(fuzzer, &fuzzer->log) != NONE)
        fuzzer->fault = fuzzer->trial.fault;
    fuzzer->trial.unchecked = false;
}

static void search(struct fuzzer *fuzzer, const koma_fuzz_def *def, koma_verdict *verdict)
{
    const uint32_t runs = def->runs ? def->runs : DEFAULT_RUNS;
    fuzzer->coverage = def->coverage;
    bool sound = true;
    for (; sound && verdict->runs < runs; verdict->runs++) {
        if (def->progress)
            def->progress(verdict->runs, runs, def->context);
        sound = fuzzer_run(fuzzer, def->ticks ? def->ticks : DEFAULT_RUN_TICKS);
    }
    verdict->ticks = fuzzer->ticks;
    verdict->reached_ending = fuzzer->finished_the_game;
    verdict->scenes_reached = fuzzer->scenes_seen.at;
    fuzzer->scenes_seen.at = NULL;
    verdict->error = fuzzer->fault.error;
    if (sound || verdict->error.status == KOMA_NO_MEMORY)
        return;
    verdict->events_found = fuzzer->log.events.count;
    fuzzer_shrink(fuzzer);
    verdict_set_fault(verdict, &fuzzer->fault, &fuzzer->log, def->map,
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
        fuzzer_init(&fuzzer, def->map, &origin, def->seed, &verdict->error))
        search(&fuzzer, def, verdict);
    fuzzer_free(&fuzzer);
    replay_free(&origin);
    return verdict_finish(verdict, def->seed);
}
