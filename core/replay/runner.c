#include "core/replay/runner.h"

#include <inttypes.h>

#include "core/replay/checkpoint.h"
#include "core/save/kept.h"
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
    const struct word text = {replay->state.bytes.at, replay->state.bytes.count};
    runner->world = runner_load(runner, map, rules, text, replay->state_line, replay->first_tick);
    return runner->world != NULL;
}

/* Turns one of the replay's own buttons into the map's of that name. */
static bool find_button(struct runner *runner, const koma_map *map, koma_button *button)
{
    struct report report = report_into(&runner->error, 1);
    const struct replay *replay = runner->replay;
    struct words words = replay_words(replay, replay->buttons[*button - KOMA_OWN_BUTTON], &report);
    uint32_t found = 0;
    if (!map_read_button(map, &words, words_next(&words), &found))
        return false;
    *button = (koma_button)found;
    return true;
}

bool runner_init(struct runner *runner, const struct replay *replay, const koma_map *map)
{
    const bool known = rules_are_known(replay->rules);
    const uint32_t rules = known ? replay->rules : KOMA_RULES_VERSION;
    *runner =
        (struct runner){.replay = replay, .checks_hashes = known, .checks_expectations = true};
    if (!replay_check_game(replay, koma_map_describe(map).rules, &runner->error))
        return false;
    for (uint32_t i = 0; i < replay->button_count; i++)
        if (!find_button(runner, map, &(koma_button){KOMA_OWN_BUTTON + i}))
            return false;
    return replay->state_line || replay->state.bytes.count > 0 ? start_at_state(runner, map, rules)
                                                               : start_at_facts(runner, map, rules);
}

void runner_free(struct runner *runner)
{
    koma_world_destroy(runner->world);
    runner->world = NULL;
    step_run_free(&runner->cursor.step);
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
    koma_input input = event->input;
    if (input.button >= KOMA_OWN_BUTTON &&
        !find_button(runner, runner->world->sim.map, &input.button))
        return false;
    const koma_status status = koma_world_input(runner->world, input);
    return status == KOMA_OK || error_set(&runner->error, status, place_of(runner, event), "%s",
                                          koma_status_text(status));
}

static bool check_number(struct runner *runner, const struct replay_event *event)
{
    runner->cursor.late_ticks = 0;
    runner->cursor.gave_up = event->tick > event->numbered_tick;
    return !runner->cursor.gave_up ||
           error_set(&runner->error, KOMA_EXPECTATION_FAILED, place_of(runner, event),
                     "failed at tick %" PRIu32 ": the steps above have run past this line's tick, "
                     "%" PRIu32 "; write +N to count from their end",
                     event->tick, event->numbered_tick);
}

static bool keep(struct runner *runner, const struct replay_event *event)
{
    struct report report = report_into(&runner->error, 1);
    return kept_read(runner->world, replay_words(runner->replay, event->source, &report));
}

static bool change_seat(struct runner *runner, const struct replay_event *event)
{
    const uint32_t player = event->seat + 1;
    const koma_status status =
        event->kind == REPLAY_QUIT
            ? koma_world_quit(runner->world, player)
            : koma_world_join(runner->world, player,
                              replay_text(runner->replay, event->source.text));
    if (status == KOMA_BAD_ARGUMENT)
        return error_set(&runner->error, KOMA_MALFORMED, place_of(runner, event),
                         "at tick %" PRIu32 ", player %" PRIu32 " is there already", event->tick,
                         player);
    return status == KOMA_OK || error_set(&runner->error, status, place_of(runner, event), "%s",
                                          koma_status_text(status));
}

/* Whether an event's player can have it. */
static bool check_seat(struct runner *runner, const struct replay_event *event)
{
    const uint32_t count = runner->world->sim.state.players.count;
    const bool acts = event->kind == REPLAY_INPUT || event->kind == REPLAY_QUIT ||
                      (event->kind == REPLAY_STEP && event->step.verb != STEP_UNTIL);
    if (event->seat >= count)
        return error_set(&runner->error, KOMA_MALFORMED, place_of(runner, event),
                         "the map has no player %" PRIu32 "; give it a line 'players %" PRIu32 "'",
                         event->seat + 1, event->seat + 1);
    return !acts || sim_player(&runner->world->sim, event->seat)->present ||
           error_set(&runner->error, KOMA_MALFORMED, place_of(runner, event),
                     "at tick %" PRIu32 ", player %" PRIu32 " has not joined",
                     runner->world->sim.state.tick, event->seat + 1);
}

static bool obey(struct runner *runner, const struct replay_event *event)
{
    switch (event->kind) {
    case REPLAY_INPUT:
        return give_input(runner, event);
    case REPLAY_CHECK:
        return !runner->checks_hashes || check_hash(runner, event);
    case REPLAY_STATE:
        return !runner->checks_hashes ||
               runner_check_state(runner, &runner->replay->states.at[event->state]);
    case REPLAY_EXPECT:
        return !runner->checks_expectations || check_expectation(runner, event);
    case REPLAY_KEEP:
        return keep(runner, event);
    case REPLAY_JOIN:
    case REPLAY_QUIT:
        return change_seat(runner, event);
    case REPLAY_NUMBERED:
        return check_number(runner, event);
    case REPLAY_FAILURE:
        runner->cursor.gave_up = true;
        return !runner->checks_expectations ||
               error_set(&runner->error, KOMA_EXPECTATION_FAILED, place_of(runner, event), "%s",
                         replay_text(runner->replay, event->source.text));
    case REPLAY_COMMENT:
    case REPLAY_STEP:
        break;
    }
    return true;
}

static bool take_event(struct runner *runner, struct replay_event event)
{
    event.tick = runner->world->sim.state.tick;
    if (!obey(runner, &event))
        return false;
    if (runner->recorder)
        recorder_copy(runner->recorder, runner->replay, &event);
    return !runner->log || event.kind == REPLAY_STEP || event.kind == REPLAY_NUMBERED ||
           ARRAY_PUSH(runner->log, event) || error_no_memory(&runner->error);
}

/* Gives a step its look at this tick. It stays the next event until it is done. */
static bool take_step(struct runner *runner, const struct replay_event *event)
{
    struct cursor *cursor = &runner->cursor;
    struct step_run *run = &cursor->step;
    if (run->ticks == 0 && runner->recorder)
        recorder_name_step(runner->recorder, runner->replay, &event->step);
    const enum step_outcome outcome =
        step_look(run, runner->replay, &event->step, runner->world, &runner->error);
    cursor->gave_up = outcome == STEP_FAILED;
    cursor->awaits_tick = outcome == STEP_GOES_ON;
    if (outcome == STEP_DONE) {
        cursor->next_event++;
        step_run_free(run);
        return take_event(runner, *event);
    }
    bool going = outcome == STEP_GOES_ON;
    for (uint32_t i = 0; going && i < run->input_count; i++)
        going = take_event(runner, (struct replay_event){.line = event->line,
                                                         .kind = REPLAY_INPUT,
                                                         .seat = event->seat,
                                                         .input = run->inputs[i]});
    return going;
}

static bool take_as_its_player(struct runner *runner, const struct replay_event *event)
{
    struct sim *sim = &runner->world->sim;
    const uint32_t selected = sim->selected;
    runner->cursor.gave_up = !check_seat(runner, event);
    if (runner->cursor.gave_up)
        return false;
    sim->selected = event->seat;
    const bool taken =
        event->kind == REPLAY_STEP ? take_step(runner, event) : take_event(runner, *event);
    sim->selected = selected;
    return taken;
}

static bool take_due_events(struct runner *runner)
{
    const struct replay *replay = runner->replay;
    struct cursor *cursor = &runner->cursor;
    const uint32_t tick = runner->world->sim.state.tick;
    while (cursor->next_event < replay->events.count && !cursor->awaits_tick && !cursor->gave_up &&
           replay->events.at[cursor->next_event].tick + cursor->late_ticks <= tick) {
        const struct replay_event *event = &replay->events.at[cursor->next_event];
        cursor->next_event += event->kind != REPLAY_STEP;
        if (!take_as_its_player(runner, event))
            return false;
    }
    return true;
}

/* Runs one tick, and takes the events that follow it. */
static bool run_tick(struct runner *runner)
{
    struct cursor *cursor = &runner->cursor;
    const koma_status status = koma_world_step(runner->world);
    if (cursor->awaits_tick && status == KOMA_OK) {
        cursor->awaits_tick = false;
        cursor->step.ticks++;
        cursor->late_ticks++;
    }
    if (runner->recorder)
        recorder_stepped(runner->recorder, runner->world);
    if (status == KOMA_OK)
        return take_due_events(runner);

    const koma_error *cause = koma_world_error(runner->world);
    return error_set(&runner->error, status, (struct place){cause->file, cause->line, 0},
                     "failed at tick %" PRIu32 ": %s", runner->world->sim.state.tick,
                     cause->message);
}

bool runner_run_to(struct runner *runner, uint32_t tick)
{
    bool running = take_due_events(runner);
    while (running && runner->world->sim.state.tick < tick && !runner_done(runner))
        running = run_tick(runner);
    return running;
}

bool runner_restore(struct runner *runner, const koma_snapshot *snapshot)
{
    assert(!runner->replay->has_steps);
    const koma_status status = koma_snapshot_restore(snapshot, runner->world);
    if (status != KOMA_OK)
        return error_set(&runner->error, status, (struct place){0}, "%s", koma_status_text(status));
    runner->cursor = (struct cursor){
        .next_event = replay_events_by(runner->replay, runner->world->sim.state.tick)};
    return true;
}
