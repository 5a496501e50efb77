#include "tui/save/take.h"

#include "core/replay/checkpoint.h"
#include "core/replay/runner.h"
#include "core/world/world.h"

void take_input(struct take *take, koma_input input)
{
    if (take->world->sim.error.status == KOMA_OK && koma_world_input(take->world, input) == KOMA_OK)
        recorder_input(&take->recorder, input);
}

void take_free(struct take *take)
{
    koma_world_destroy(take->world);
    buffer_free(&take->recorder.text);
    take->world = NULL;
}

/* Whoever held these keys is gone, and will never let go of them. */
static void release_buttons(struct take *take)
{
    for (koma_button button = KOMA_LEFT; button <= KOMA_POINTER; button++)
        if (world_player(take->world)->input.next.down & button_bit(button))
            take_input(take, (koma_input){.kind = KOMA_INPUT_RELEASE, .button = button});
}

bool take_replay(struct take *take, const struct replay *replay, const koma_map *map,
                 koma_error *error)
{
    struct runner runner;
    *take = (struct take){0};
    bool ran = runner_init(&runner, replay, map);
    if (ran) {
        runner.checks_hashes = runner.checks_hashes && replay_embeds(replay, map);
        runner.checks_expectations = false;
        runner.recorder = &take->recorder;
        recorder_begin(&take->recorder, replay, runner.world);
        ran = runner_run_to(&runner, replay->ticks);
    }
    take->world = runner.world;
    if (ran)
        release_buttons(take);
    else
        *error = runner.error;
    if (ran && (!take->recorder.text.failed || error_no_memory(error)))
        return true;
    take_free(take);
    return false;
}

/* Adds the fact "KIND WORD", or "KIND WORD VALUE". */
static bool add_fact(struct replay *replay, enum fact_kind kind, struct word word,
                     const char *value, koma_error *error)
{
    struct buffer fact = {0};
    buffer_format(&fact, "%s %.*s%s%s", FACT_NAMES[kind], (int)word.length, word.text,
                  *value ? " " : "", value);
    const bool added = !fact.failed && replay_add_start(replay, fact.bytes.at, fact.bytes.count);
    buffer_free(&fact);
    return added || error_no_memory(error);
}

/* Whether the map has such a name is found when the fact is applied. */
static bool is_name(struct word word)
{
    return word_name_length(word) > 0 && strcspn(word.text, " \t") >= word.length;
}

bool take_plan_start(struct replay *replay, const struct game_def *def, koma_error *error)
{
    for (uint32_t i = 0; i < def->set_count; i++) {
        const struct word name = {def->sets[i], strcspn(def->sets[i], "=")};
        if (!is_name(name) || !name.text[name.length])
            return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0},
                             "--set takes VAR=N, as in keys=1, not '%s'", def->sets[i]);
        if (!add_fact(replay, FACT_VAR, name, name.text + name.length + 1, error))
            return false;
    }
    if (!def->scene)
        return true;
    const struct word scene = {def->scene, strlen(def->scene)};
    if (!is_name(scene))
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0},
                         "--scene takes a scene's name, not '%s'", def->scene);
    return add_fact(replay, FACT_SCENE, scene, "", error);
}

bool take_new(struct take *take, const struct game_def *def, const koma_map *map, koma_error *error)
{
    struct replay replay;
    bool taken = replay_init(&replay, map->name, error) && take_plan_start(&replay, def, error);
    replay.seed = def->seed;
    taken = taken && take_replay(take, &replay, map, error);
    replay_free(&replay);
    return taken;
}

/* No script is half-way through something that the player waits for. */
static bool is_calm(const koma_world *world)
{
    const struct restartable_state *progress = &world->sim.state.restartable;
    return !world->sim.state.on_title && !progress->finished && !world_player(world)->window.open &&
           !progress->scripts.in_cutscene;
}

/* The last calm tick before a replay ends, fails or leaves the first scene; or 0. */
static uint32_t find_calm_tick(const struct replay *replay, const koma_map *map)
{
    struct runner runner;
    uint32_t tick = 0;
    bool running = runner_init(&runner, replay, map);
    runner.checks_expectations = false;
    running = running && runner_take_events(&runner);
    while (running && !runner_done(&runner) && runner_step(&runner) &&
           runner.world->sim.state.restartable.scene == 0)
        tick = is_calm(runner.world) ? koma_world_tick(runner.world) : tick;
    runner_free(&runner);
    return tick;
}

/*
 * A recording that never leaves the first scene has no checkpoint of its own, so one is made by
 * running it on its own map. Later scenes keep that of their entry: a checkpoint is also what
 * `restart` comes back to, and one from the middle of a puzzle could trap the player.
 */
static bool make_checkpoint(const struct replay *replay, struct replay *out)
{
    if (replay->checkpoint.first + replay->checkpoint.count > replay->start.count)
        return false;
    koma_map *map = replay_open_map(replay, NULL, NULL);
    const uint32_t tick = map ? find_calm_tick(replay, map) : 0;
    struct runner runner = {0};
    const bool started = tick > 0 && runner_init(&runner, replay, map);
    runner.checks_expectations = false;
    const bool made =
        started && runner_run_to(&runner, tick) && checkpoint_as_start(runner.world, out);
    runner_free(&runner);
    koma_map_destroy(map);
    return made;
}

bool take_checkpoint(struct take *take, const struct replay *replay, const koma_map *map,
                     uint32_t *dropped, koma_error *error)
{
    const char *path = replay_text(replay, replay->path);
    struct replay made;
    struct replay fresh = {0};
    bool taken = replay_init(&made, path, error) && replay_init(&fresh, path, error);
    fresh.seed = replay->seed;
    if (taken && make_checkpoint(replay, &made))
        replay = &made;
    taken = taken &&
            (checkpoint_carry_over(replay, map, &fresh, dropped) ||
             error_set(error, KOMA_OVER_LIMIT, (struct place){.file = map->name},
                       "the last checkpoint is too large for this map or for memory")) &&
            take_replay(take, &fresh, map, error);
    replay_free(&made);
    replay_free(&fresh);
    return taken;
}
