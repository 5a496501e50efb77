/* runner.h: starting from a saved state, checking one, and skipping to one. */
#include <inttypes.h>

#include "core/base/search.h"
#include "core/replay/runner.h"
#include "core/save/load.h"
#include "core/world/world.h"

static struct place place_of_line(const struct runner *runner, uint32_t line)
{
    return (struct place){replay_text(runner->replay, runner->replay->path), line, 0};
}

koma_world *runner_load(struct runner *runner, const koma_map *map, uint32_t rules,
                        struct word text, uint32_t line, uint32_t tick)
{
    const koma_load_def def = {.text = text.length ? text.text : "", .size = text.length};
    koma_error cause;
    koma_world *world = world_load(map, &def, rules, NULL, &cause);
    if (world && koma_world_tick(world) == tick)
        return world;
    if (world)
        error_set(&runner->error, KOMA_MALFORMED, place_of_line(runner, line),
                  "the state below is of tick %" PRIu32, koma_world_tick(world));
    else
        error_set(&runner->error, cause.status,
                  place_of_line(runner, line + (cause.status == KOMA_MALFORMED ? cause.line : 0)),
                  "in the saved state: %s", cause.message);
    koma_world_destroy(world);
    return NULL;
}

/* A state that does not load spoils nothing else, so the run can go on, as after a wrong hash. */
static koma_world *load_beside(struct runner *runner, struct word text,
                               const struct replay_state *state)
{
    const struct sim *sim = &runner->world->sim;
    koma_world *world =
        runner_load(runner, sim->map, sim->state.rules_version, text, state->line, state->tick);
    if (!world && runner->error.status != KOMA_NO_MEMORY)
        runner->error.status = KOMA_DIVERGED;
    return world;
}

/* Replaces `*text`, which is from malloc, with a world's state. Gives its size, or 0. */
static size_t spell(struct runner *runner, const koma_world *world, char **text)
{
    free(*text);
    *text = NULL;
    const size_t size = koma_world_save(world, text, &(size_t){0});
    if (size == 0)
        error_no_memory(&runner->error);
    return size;
}

/* The same, for the world that `given` loads as. So it comes out in this koma's spelling. */
static size_t respell(struct runner *runner, const struct replay_state *state, struct word given,
                      char **text)
{
    koma_world *world = load_beside(runner, given, state);
    /* Whether a state says "unsettled" depends on whether its world was lately restored. */
    if (world)
        world_refresh(world);
    const size_t size = world ? spell(runner, world, text) : 0;
    koma_world_destroy(world);
    return size;
}

static bool compare_rows(struct runner *runner, const struct replay_state *state, struct word saved,
                         struct word actual)
{
    struct lines saved_rows = lines_of(saved.text, saved.length, NULL);
    struct lines actual_rows = lines_of(actual.text, actual.length, NULL);
    /* Both have `end` for their last row, and for no other. */
    for (struct line a, b; lines_next(&saved_rows, &a) && lines_next(&actual_rows, &b);)
        if (!lines_equal(a.text, a.length, b.text, b.length))
            return error_set(&runner->error, KOMA_DIVERGED, place_of_line(runner, state->line),
                             "diverged at tick %" PRIu32 ": the saved state has '%.*s' where the "
                             "world has '%.*s'",
                             state->tick, WORD_ARGS(((struct word){a.text, a.length})),
                             WORD_ARGS(((struct word){b.text, b.length})));
    return true;
}

bool runner_check_state(struct runner *runner, const struct replay_state *state)
{
    const struct word saved = replay_state_text(runner->replay, state);
    char *actual = NULL;
    char *respelt = NULL;
    size_t size = spell(runner, runner->world, &actual);
    bool agrees = size > 0 && lines_equal(saved.text, saved.length, actual, size);
    if (size > 0 && !agrees) {
        const size_t respelt_size = respell(runner, state, saved, &respelt);
        size = respelt_size ? respell(runner, state, (struct word){actual, size}, &actual) : 0;
        agrees = size > 0 && compare_rows(runner, state, (struct word){respelt, respelt_size},
                                          (struct word){actual, size});
    }
    free(actual);
    free(respelt);
    return agrees;
}

static bool is_saved_by(const void *state, const void *tick)
{
    return ((const struct replay_state *)state)->tick <= *(const uint32_t *)tick;
}

const struct replay_state *runner_find_state(const struct runner *runner, uint32_t tick)
{
    const struct replay *replay = runner->replay;
    const uint32_t count = SEARCH_SORTED(&replay->states, &tick, is_saved_by);
    const uint32_t index = count > 0 ? replay->states.at[count - 1].usable : NONE;
    return index != NONE && runner->checks_hashes && !replay->has_steps ? &replay->states.at[index]
                                                                        : NULL;
}

/* The index of a state's event. */
static uint32_t find_event(const struct replay *replay, const struct replay_state *state)
{
    uint32_t index = replay_events_by(replay, state->tick) - 1;
    while (replay->events.at[index].kind != REPLAY_STATE ||
           &replay->states.at[replay->events.at[index].state] != state)
        index--;
    return index;
}

/* A recorder writes a state just after the world's hash. */
static bool matches_hash(struct runner *runner, const koma_world *loaded, uint32_t index)
{
    const struct replay_event *event = &runner->replay->events.at[index];
    return index == 0 || event[-1].kind != REPLAY_CHECK || event[-1].tick != event->tick ||
           event[-1].hash == koma_world_hash(loaded) ||
           error_set(&runner->error, KOMA_DIVERGED, place_of_line(runner, event->line),
                     "diverged at tick %" PRIu32
                     ": the saved state does not have the hash above it",
                     event->tick);
}

/* By way of a snapshot, because the caller may hold a pointer to the world. */
bool runner_adopt(struct runner *runner, const koma_world *world, uint32_t next_event)
{
    koma_snapshot *snapshot = koma_snapshot_create(world);
    const bool restored = snapshot && koma_snapshot_restore(snapshot, runner->world) == KOMA_OK;
    koma_snapshot_destroy(snapshot);
    if (restored) {
        step_run_free(&runner->cursor.step);
        runner->cursor = (struct cursor){.next_event = next_event};
    }
    return restored || error_no_memory(&runner->error);
}

bool runner_skip_to(struct runner *runner, const struct replay_state *state)
{
    const struct replay *replay = runner->replay;
    const uint32_t first = runner->cursor.next_event;
    const uint32_t index = find_event(replay, state);
    koma_world *loaded = load_beside(runner, replay_state_text(replay, state), state);
    const bool skipped =
        loaded && matches_hash(runner, loaded, index) && runner_adopt(runner, loaded, index + 1);
    koma_world_destroy(loaded);
    for (uint32_t i = first; skipped && runner->recorder && i <= index; i++)
        recorder_copy_unrun(runner->recorder, replay, &replay->events.at[i]);
    return skipped;
}
