#include "core/explore/fuzzer.h"

#include "core/base/random.h"
#include "core/explore/generate.h"
#include "core/explore/shrink.h"
#include "core/state/scene.h"

enum {
    SITUATIONS = 1 << 20,
    LOOK_TICKS = 16,
    PLACE_TILES = 2,
    FOOTHOLDS_MAX = 512,
    /* Bounds the memory of the footholds' snapshots. */
    FOOTHOLD_ACTORS_MAX = 1 << 20,
    /* Bounds the length of a tape, and so the time to shrink it. */
    FOOTHOLD_TICKS_MAX = 15 * 60 * KOMA_TICKS_PER_SECOND,
    FOOTHOLDS_COMPARED = 8,
    /* One run in this many starts afresh, with a seed of its own. */
    FRESH_RUNS = 4,
    /* In ticks times actors: several seconds. */
    SHRINK_WORK = 400 * 1000 * 1000,
    /* What a tick costs with no actors, counted in actors. */
    TICK_WORK = 8,
};

bool fuzzer_init(struct fuzzer *fuzzer, const koma_map *map, const struct replay *origin,
                 uint64_t seed, koma_error *error)
{
    *fuzzer = (struct fuzzer){.map = map, .random = random_stream(seed, 0), .tape.origin = origin};
    fuzzer->trial.world = tape_world(&fuzzer->tape, map, error);
    if (!fuzzer->trial.world)
        return false;
    if (!ARRAY_RESIZE(&fuzzer->visits, SITUATIONS) ||
        !ARRAY_RESIZE(&fuzzer->scenes_seen, map->scenes.count))
        return error_no_memory(error);
    memset(fuzzer->visits.at, 0, SITUATIONS * sizeof *fuzzer->visits.at);
    memset(fuzzer->scenes_seen.at, 0, map->scenes.count * sizeof *fuzzer->scenes_seen.at);
    return true;
}

static void foothold_free(struct foothold *foothold)
{
    tape_free(&foothold->tape);
    koma_snapshot_destroy(foothold->snapshot);
}

void fuzzer_free(struct fuzzer *fuzzer)
{
    for (uint32_t i = 0; i < fuzzer->footholds.count; i++)
        foothold_free(&fuzzer->footholds.at[i]);
    ARRAY_FREE(&fuzzer->footholds);
    ARRAY_FREE(&fuzzer->visits);
    ARRAY_FREE(&fuzzer->scenes_seen);
    trial_free(&fuzzer->trial);
    tape_free(&fuzzer->tape);
}

/* ---- Situations and footholds ---- */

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
        mixed = random_stream((uint64_t)mixed << 32, roughly(now->vars.at[i]));
    return mixed % SITUATIONS;
}

/* The least or the most visited of a few, of which there must be one. */
static struct foothold *pick_foothold(struct fuzzer *fuzzer, bool least)
{
    const uint16_t *visits = fuzzer->visits.at;
    struct foothold *picked = NULL;
    for (int32_t i = 0; i < FOOTHOLDS_COMPARED; i++) {
        struct foothold *other =
            &fuzzer->footholds.at[random_next(&fuzzer->random) % fuzzer->footholds.count];
        if (!picked || (visits[other->situation] < visits[picked->situation]) == least)
            picked = other;
    }
    return picked;
}

/* A foothold that memory has no room for is only a chance missed. */
static void keep_foothold(struct fuzzer *fuzzer, uint32_t situation)
{
    const koma_world *world = fuzzer->trial.world;
    struct foothold foothold = {.snapshot = koma_snapshot_create(world), .situation = situation};
    tape_copy(&foothold.tape, &fuzzer->tape);
    tape_cut(&foothold.tape, koma_world_tick(world));

    const uint32_t count = fuzzer->footholds.count;
    const bool whole = foothold.snapshot && !foothold.tape.failed;
    const bool full = count == FOOTHOLDS_MAX ||
                      (uint64_t)count * world->sim.state.actors.count > FOOTHOLD_ACTORS_MAX;
    if (whole && full) {
        struct foothold *worn = pick_foothold(fuzzer, false);
        foothold_free(worn);
        *worn = foothold;
    } else if (!whole || !ARRAY_PUSH(&fuzzer->footholds, foothold)) {
        foothold_free(&foothold);
    }
}

static void visit(struct fuzzer *fuzzer, uint32_t situation)
{
    if (fuzzer->visits.at[situation] < UINT16_MAX)
        fuzzer->visits.at[situation]++;
}

static void look_around(struct fuzzer *fuzzer)
{
    const koma_world *world = fuzzer->trial.world;
    const uint32_t situation = situation_of(world);
    if (fuzzer->visits.at[situation] == 0 && koma_world_tick(world) <= FOOTHOLD_TICKS_MAX)
        keep_foothold(fuzzer, situation);
    visit(fuzzer, situation);
}

/* ---- Runs ---- */

static void start_run(struct fuzzer *fuzzer, uint32_t ticks)
{
    struct tape *tape = &fuzzer->tape;
    const struct foothold *foothold = NULL;
    if (fuzzer->footholds.count > 0 && random_next(&fuzzer->random) % FRESH_RUNS != 0) {
        foothold = pick_foothold(fuzzer, true);
        visit(fuzzer, foothold->situation);
        tape_copy(tape, &foothold->tape);
    } else {
        tape_cut(tape, 0);
        tape->seed = random_next(&fuzzer->random);
    }
    tape_generate(tape, GESTURES_ALL, ticks, &fuzzer->random);
    trial_start(&fuzzer->trial, fuzzer->map, tape);
    if (foothold)
        trial_skip(&fuzzer->trial, foothold->snapshot);
}

bool fuzzer_run(struct fuzzer *fuzzer, uint32_t ticks)
{
    struct trial *trial = &fuzzer->trial;
    start_run(fuzzer, ticks);
    while (trial_step(trial)) {
        fuzzer->ticks++;
        fuzzer->scenes_seen.at[trial->world->sim.state.restartable.scene] = true;
        if (koma_world_finished(trial->world)) {
            fuzzer->finished_the_game = true;
            break;
        }
        if (koma_world_tick(trial->world) % LOOK_TICKS == 0)
            look_around(fuzzer);
    }
    fuzzer->fault = trial->fault;
    if (fault_found(&fuzzer->fault))
        tape_cut(&fuzzer->tape, fuzzer->fault.tick);
    return !fault_found(&fuzzer->fault);
}

static uint32_t judge(void *context, const struct tape *tape)
{
    struct fuzzer *fuzzer = context;
    struct trial *trial = &fuzzer->trial;
    trial_start(trial, fuzzer->map, tape);
    while (trial_step(trial))
        continue;
    return fault_matches(&trial->fault, &fuzzer->fault) ? trial->fault.tick : NONE;
}

void fuzzer_shrink(struct fuzzer *fuzzer)
{
    struct shrinker shrinker = {
        .map = fuzzer->map,
        .best = &fuzzer->tape,
        .judge = judge,
        .context = fuzzer,
        .may_click = true,
        .budget_ticks = SHRINK_WORK / (TICK_WORK + fuzzer->trial.world->sim.scene_actors.count),
    };
    fuzzer->trial.unchecked = !fuzzer->fault.rule;
    if (shrinker_run(&shrinker) && judge(fuzzer, &fuzzer->tape) != NONE)
        fuzzer->fault = fuzzer->trial.fault;
    fuzzer->trial.unchecked = false;
}
