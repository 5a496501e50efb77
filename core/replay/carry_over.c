#include "core/replay/carry_over.h"

#include "core/replay/checkpoint.h"
#include "core/replay/runner.h"
#include "core/world/world.h"

/* A checkpoint holds no running script, so it is best taken while the player is in control. */
static bool suits_a_checkpoint(const koma_world *world)
{
    const struct restartable_state *state = &world->sim.state.restartable;
    return !world->sim.state.on_title && !state->finished && !world_player(world)->window.open &&
           !state->scripts.in_cutscene;
}

/* The last tick that suits a checkpoint before a replay ends, fails or leaves the first scene; or
 * 0. */
static uint32_t find_checkpoint_tick(const struct replay *replay, const koma_map *map)
{
    struct runner runner;
    uint32_t tick = 0;
    bool running = runner_init(&runner, replay, map);
    runner.checks_expectations = false;
    running = running && runner_take_events(&runner);
    while (running && !runner_done(&runner) && runner_step(&runner) &&
           runner.world->sim.state.restartable.scene == 0)
        tick = suits_a_checkpoint(runner.world) ? koma_world_tick(runner.world) : tick;
    runner_free(&runner);
    return tick;
}

/*
 * A recording that never leaves the first scene has no checkpoint of its own, so one is made by
 * running it on its own map. Later scenes keep that of their entry: a checkpoint is also what
 * `restart` comes back to, and one from the middle of a puzzle could trap the player.
 */
static bool make_checkpoint(const struct replay *replay, const koma_rules *rules,
                            struct replay *out)
{
    if (replay->checkpoint.first + replay->checkpoint.count > replay->start.count)
        return false;
    /* A recording that names no game was made with no rules, whatever the new map has. */
    const bool has_rules = replay->game || !replay->is_recording;
    koma_map *map =
        replay_open_map(replay, &(koma_map_def){.rules = has_rules ? rules : NULL}, NULL);
    const uint32_t tick = map ? find_checkpoint_tick(replay, map) : 0;
    struct runner runner = {0};
    const bool started = tick > 0 && runner_init(&runner, replay, map);
    runner.checks_expectations = false;
    const bool made =
        started && runner_run_to(&runner, tick) && checkpoint_as_start(runner.world, out);
    runner_free(&runner);
    koma_map_destroy(map);
    return made;
}

bool carry_over(const struct replay *from, const koma_map *map, struct replay *to,
                uint32_t *dropped, koma_error *error)
{
    struct replay made;
    bool carried = replay_init(&made, replay_text(from, from->path), error);
    to->seed = from->seed;
    if (carried && make_checkpoint(from, map->rules, &made))
        from = &made;
    carried = carried && (checkpoint_carry_over(from, map, to, dropped) ||
                          error_set(error, KOMA_OVER_LIMIT, (struct place){.file = map->name},
                                    "the last checkpoint is too large for this map or for memory"));
    replay_free(&made);
    return carried;
}
