#include "core/replay/runner.h"

#include <inttypes.h>

#include "core/base/search.h"
#include "core/replay/checkpoint.h"
#include "core/save/load.h"
#include "core/script/expect.h"
#include "core/state/rules_changes.h"
#include "core/world/world.h"

static bool start_at_facts(struct runner *runner, const koma_map *map, uint32_t rules)
{
    const struct replay *replay = runner->replay;
    runner->world = world_create(map, &(koma_world_def){.seed = replay->seed}, rules);
    return runner->world ? checkpoint_apply_start(runner->world, replay, &runner->error)
                         : error_no_memory(&runner->error);
}

static bool start_at_state(struct runner *runner, const koma_map *map, uint32_t rules)
{
    const struct replay *replay = runner->replay;
    const koma_load_def def = {.text = replay->state.bytes.count ? replay->state.bytes.at : "",
                               .size = replay->state.bytes.count};
    struct place place = {replay_text(replay, replay->path), replay->state_line, 0};
    koma_error cause;
    runner->world = world_load(map, &def, rules, NULL, &cause);
    if (!runner->world) {
        place.line += cause.status == KOMA_MALFORMED ? cause.line : 0;
        return error_set(&runner->error, cause.status, place, "in the saved state: %s",
                         cause.message);
    }
    return koma_world_tick(runner->world) == replay->first_tick ||
           error_set(&runner->error, KOMA_MALFORMED, place, "the state below is of tick %" PRIu32,
                     koma_world_tick(runner->world));
}

bool runner_init(struct runner *runner, const struct replay *replay, const koma_map *map)
{
    const bool known = rules_are_known(replay->rules);
    const uint32_t rules = known ? replay->rules : KOMA_RULES_VERSION;
    *runner =
        (struct runner){.replay = replay, .checks_hashes = known, .checks_expectations = true};
    if (!replay_check_game(replay, koma_map_describe(map).rules, &runner->error))
        return false;
    return replay->state_line || replay->state.bytes.count > 0 ? start_at_state(runner, map, rules)
                                                               : start_at_facts(runner, map, rules);
}

void runner_free(struct runner *runner)
{
    koma_world_destroy(runner->world);
    runner->world = NULL;
}

void runner_record_to(struct runner *runner, struct recorder *recorder)
{
    runner->checks_expectations = false;
    runner->recorder = recorder;
    recorder_begin(recorder, runner->replay, runner->world);
}

koma_status runner_report(const struct runner *runner, koma_error *error)
{
    if (error)
        *error = runner->error;
    return runner->error.status;
}

static struct place place_of(const struct runner *runner, const struct replay_event *event)
{
    return (struct place){replay_text(runner->replay, runner->replay->path), event->line, 0};
}

static bool check_hash(struct runner *runner, const struct replay_event *event)
{
    const uint64_t hash = koma_world_hash(runner->world);
    if (hash != event->hash)
        return error_set(&runner->error, KOMA_DIVERGED, place_of(runner, event),
                         "diverged at tick %" PRIu32 ": the hash is %016" PRIx64
                         ", not %016" PRIx64,
                         event->tick, hash, event->hash);
    return true;
}

static bool check_expectation(struct runner *runner, const struct replay_event *event)
{
    koma_error *error = &runner->error;
    struct report report = report_into(error, 1);
    struct words words = replay_words(runner->replay, event->source, &report);
    if (expect_holds(&runner->world->sim, &words))
        return true;
    if (error->status == KOMA_EXPECTATION_FAILED)
        error_set(error, error->status, place_of(runner, event), "failed at tick %" PRIu32 ": %s",
                  event->tick, error->message);
    return false;
}

static bool give_input(struct runner *runner, const struct replay_event *event)
{
    const koma_status status = koma_world_input(runner->world, event->input);
    return status == KOMA_OK || error_set(&runner->error, status, place_of(runner, event), "%s",
                                          koma_status_text(status));
}

static bool take_event(struct runner *runner, const struct replay_event *event)
{
    switch (event->kind) {
    case REPLAY_INPUT:
        return give_input(runner, event);
    case REPLAY_CHECK:
        return !runner->checks_hashes || check_hash(runner, event);
    case REPLAY_EXPECT:
        return !runner->checks_expectations || check_expectation(runner, event);
    case REPLAY_COMMENT:
        break;
    }
    return true;
}

bool runner_take_events(struct runner *runner)
{
    const struct replay *replay = runner->replay;
    const uint32_t tick = runner->world->sim.state.tick;
    while (runner->next_event < replay->events.count &&
           replay->events.at[runner->next_event].tick <= tick) {
        const struct replay_event *event = &replay->events.at[runner->next_event++];
        if (!take_event(runner, event))
            return false;
        if (runner->recorder)
            recorder_copy(runner->recorder, replay, event);
    }
    return true;
}

bool runner_step(struct runner *runner)
{
    const koma_status status = koma_world_step(runner->world);
    if (runner->recorder)
        recorder_stepped(runner->recorder, runner->world);
    if (status == KOMA_OK)
        return runner_take_events(runner);

    const koma_error *cause = koma_world_error(runner->world);
    return error_set(&runner->error, status, (struct place){cause->file, cause->line, 0},
                     "failed at tick %" PRIu32 ": %s", runner->world->sim.state.tick,
                     cause->message);
}

bool runner_run_to(struct runner *runner, uint32_t tick)
{
    bool running = runner_take_events(runner);
    while (running && runner->world->sim.state.tick < tick && !runner_done(runner))
        running = runner_step(runner);
    return running;
}

static bool event_is_taken_by(const void *event, const void *tick)
{
    return ((const struct replay_event *)event)->tick <= *(const uint32_t *)tick;
}

bool runner_restore(struct runner *runner, const koma_snapshot *snapshot)
{
    const koma_status status = koma_snapshot_restore(snapshot, runner->world);
    if (status != KOMA_OK)
        return error_set(&runner->error, status, (struct place){0}, "%s", koma_status_text(status));
    runner->next_event =
        SEARCH_SORTED(&runner->replay->events, &runner->world->sim.state.tick, event_is_taken_by);
    return true;
}
