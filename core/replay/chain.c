#include "core/replay/chain.h"

#include "core/world/world.h"

static const koma_map *running_map(const struct chain *chain)
{
    return chain->own_map ? chain->own_map : chain->map;
}

/* A part that names no game was played with no rules in C, whatever later ones have. */
static koma_map *open_own_map(struct chain *chain, const struct replay *part)
{
    const koma_map_def def = {.rules = part->game ? koma_map_describe(chain->map).rules : NULL};
    return replay_open_map(part, &def, &chain->run.error);
}

static bool count_coverage(const struct chain *chain, struct runner *run)
{
    const koma_status status =
        chain->coverage ? koma_coverage_watch(chain->coverage, run->world) : KOMA_OK;
    return status == KOMA_OK || error_set(&run->error, status, (struct place){0},
                                          "cannot count coverage: %s", koma_status_text(status));
}

/* On failure, the world is as it was. */
static bool enter_part(struct chain *chain, uint32_t index)
{
    const struct replay *part = chain->replay->parts.at[index];
    const bool given = part->number == chain->map_part;
    koma_map *own_map = given ? NULL : open_own_map(chain, part);
    if (!given && !own_map)
        return false;
    struct runner run;
    if (!runner_init(&run, part, given ? chain->map : own_map) || !count_coverage(chain, &run)) {
        chain->run.error = run.error;
        runner_free(&run);
        koma_map_destroy(own_map);
        return false;
    }
    run.checks_hashes &= !chain->skips_all_hashes && !(given && chain->skips_hashes);
    run.checks_expectations = !chain->skips_expectations;
    if (chain->recorder) {
        chain->recorder->copies_states = chain->trusts_states && run.checks_hashes;
        chain->recorder->state_share = chain->recorder->copies_states ? 0 : WHOLE_SHARE;
        runner_record_to(&run, chain->recorder);
    }
    if (chain->run.world)
        koma_world_select(run.world, koma_world_selected(chain->run.world));
    chain_free(chain);
    chain->run = run;
    chain->own_map = own_map;
    chain->index = index;
    chain->number = part->number;
    return true;
}

bool chain_start(struct chain *chain, uint32_t index)
{
    const struct replay *last = replay_last_part(chain->replay);
    chain->map_part = last->number;
    return replay_check_game(last, koma_map_describe(chain->map).rules, &chain->run.error) &&
           enter_part(chain, index);
}

void chain_free(struct chain *chain)
{
    runner_free(&chain->run);
    koma_map_destroy(chain->own_map);
    chain->own_map = NULL;
}

/* In a replay that is still being read, a new part may undo the one that is running. */
static bool is_running(const struct chain *chain, uint32_t index)
{
    return index < chain->replay->parts.count &&
           chain->replay->parts.at[index]->number == chain->number;
}

static bool rewind_part(struct chain *chain)
{
    struct runner fresh;
    const bool rewound = runner_init(&fresh, chain->run.replay, running_map(chain))
                             ? runner_adopt(&chain->run, fresh.world, 0)
                             : error_no_memory(&chain->run.error);
    runner_free(&fresh);
    return rewound;
}

bool chain_seek(struct chain *chain, uint32_t tick)
{
    const uint32_t goal = replay_part_at(chain->replay, tick);
    const uint32_t now = koma_world_tick(chain->run.world);
    const bool undone = !is_running(chain, chain->index) ||
                        (now > chain->run.replay->ticks && !chain->run.replay->has_steps);
    if ((undone || tick < now) &&
        !(is_running(chain, goal) ? rewind_part(chain) : enter_part(chain, goal)))
        return false;
    while (runner_run_to(&chain->run, tick)) {
        if (chain->index == goal)
            return true;
        if (!enter_part(chain, chain->index + 1))
            return false;
    }
    return false;
}

bool chain_skip(struct chain *chain, uint32_t tick)
{
    const uint32_t goal = replay_part_at(chain->replay, tick);
    if (!chain->recorder && !is_running(chain, goal) && !enter_part(chain, goal))
        return false;
    const uint32_t now = koma_world_tick(chain->run.world);
    const struct replay_state *state = runner_find_state(&chain->run, tick);
    return !state || (state->tick <= now && now <= tick) || runner_skip_to(&chain->run, state);
}

bool chain_done(const struct chain *chain)
{
    return chain->index + 1 == chain->replay->parts.count && is_running(chain, chain->index) &&
           runner_done(&chain->run);
}

bool chain_restore(struct chain *chain, const koma_snapshot *snapshot)
{
    const uint32_t index = replay_part_at(chain->replay, snapshot->state.tick);
    /* A snapshot does not say how far a step has got. */
    if (chain->replay->parts.at[index]->has_steps) {
        const uint32_t tick = snapshot->state.tick;
        while (!chain_seek(chain, tick))
            if (chain->run.error.status != KOMA_EXPECTATION_FAILED &&
                chain->run.error.status != KOMA_DIVERGED)
                return false;
        return true;
    }
    if (!is_running(chain, index) && !enter_part(chain, index))
        return false;
    /* Each runner opens a copy of a part's map, and a state fits every copy. */
    koma_snapshot own = *snapshot;
    if (chain->own_map)
        own.map = chain->own_map;
    return runner_restore(&chain->run, &own);
}
