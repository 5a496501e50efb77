/*
 * A step such as `click baker` is easier to read than the input that it stands for, and outlasts
 * edits of the map. So at each event a few steps are tried. One is written only if it gives exactly
 * the log's input, tick for tick; otherwise the event is written as it is.
 */
#include "core/solve/transcript.h"

#include <inttypes.h>

#include "core/explore/fault.h"
#include "core/map/tiles.h"
#include "core/replay/recorder.h"
#include "core/replay/steps.h"
#include "core/script/spelling.h"
#include "core/state/actor.h"
#include "core/world/world.h"

enum {
    /* No step may take longer, since a replay's own limit would then cut it short. */
    STEP_TICKS_MAX = 60 * KOMA_TICKS_PER_SECOND
};

struct scribe {
    const struct input_log *log;
    koma_world *world;
    uint32_t next;     /* the first event that is not yet written */
    uint32_t finished; /* the tick at which the last line has finished */
    struct replay arguments;
    struct buffer text, argument;
};

static bool inputs_equal(koma_input a, koma_input b)
{
    return a.kind == b.kind && a.button == b.button && a.x == b.x && a.y == b.y &&
           a.choice == b.choice;
}

/* Whether the events from `first` on that are due now are just these. */
static bool events_are(const struct scribe *scribe, uint32_t first, const koma_input *inputs,
                       uint32_t count)
{
    const struct input_log *log = scribe->log;
    uint32_t i = 0;
    for (; first + i < log->events.count &&
           log->events.at[first + i].tick == koma_world_tick(scribe->world);
         i++)
        if (i == count || !inputs_equal(log->events.at[first + i].input, inputs[i]))
            return false;
    return i == count;
}

/* Begins a line that takes effect at `tick`. */
static void begin_line(struct scribe *scribe, uint32_t tick)
{
    if (tick > scribe->finished)
        buffer_format(&scribe->text, "+%" PRIu32 " ", tick - scribe->finished);
    scribe->finished = tick;
}

/* Runs a step for as long as it agrees with the log. True if it came to its end. */
static bool follow_step(struct scribe *scribe, const struct replay_step *step, uint32_t *next)
{
    koma_error error;
    for (struct step_run run = {0};; run.ticks++) {
        const enum step_outcome outcome =
            step_look(&run, &scribe->arguments, step, scribe->world, &error);
        if (outcome != STEP_GOES_ON)
            return outcome == STEP_DONE && *next > scribe->next;
        if (koma_world_tick(scribe->world) == scribe->log->ticks ||
            !events_are(scribe, *next, run.inputs, run.input_count))
            return false;
        *next = input_log_feed(scribe->log, *next, scribe->world);
        if (koma_world_step(scribe->world) != KOMA_OK)
            return false;
    }
}

/* Writes a step with the scribe's `argument`, if it fits. It empties that either way. */
static bool try_step(struct scribe *scribe, enum step_verb verb)
{
    const uint32_t tick = koma_world_tick(scribe->world);
    const uint32_t size = scribe->argument.bytes.count;
    const struct replay_step step = {
        .verb = verb,
        .argument.text =
            size ? replay_add_text(&scribe->arguments, scribe->argument.bytes.at, size) : 0,
        .limit_ticks = STEP_TICKS_MAX};
    buffer_clear(&scribe->argument);
    koma_snapshot *before = koma_snapshot_create(scribe->world);
    uint32_t next = scribe->next;
    const bool fits = before && follow_step(scribe, &step, &next);
    if (fits) {
        begin_line(scribe, tick);
        buffer_format(&scribe->text, "%s%s%s\n", STEP_VERBS[verb], size ? " " : "",
                      replay_text(&scribe->arguments, step.argument.text));
        scribe->next = next;
        scribe->finished = koma_world_tick(scribe->world);
    } else {
        scribe->text.failed |= !before || koma_snapshot_restore(before, scribe->world) != KOMA_OK;
    }
    koma_snapshot_destroy(before);
    return fits;
}

static bool try_click_on(struct scribe *scribe, const char *name)
{
    buffer_text(&scribe->argument, name);
    return *name && try_step(scribe, STEP_CLICK);
}

static bool try_click(struct scribe *scribe, koma_input press)
{
    const struct sim *sim = &scribe->world->sim;
    const koma_vec at = vec_add(koma_world_camera(scribe->world),
                                (koma_vec){press.x * KOMA_UNIT, press.y * KOMA_UNIT});
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        if (vec_extent(vec_sub(sim_actor(sim, id)->at, at)) > KOMA_UNIT || actor_is_player(sim, id))
            continue;
        if (try_click_on(scribe, actor_name(sim, id)) ||
            try_click_on(scribe, actor_kind_name(sim, id)))
            return true;
    }
    /* In tiles, and from the first one's centre. */
    const koma_vec place =
        vec_scale(vec_sub(at, tile_centre((koma_vec){0, 0})), KOMA_UNIT, KOMA_TILE);
    for (int32_t exact = 0; exact <= 1; exact++) {
        buffer_fixed(&scribe->argument, exact ? place.x : (int64_t)tile_of(at).x * KOMA_UNIT);
        buffer_text(&scribe->argument, ",");
        buffer_fixed(&scribe->argument, exact ? place.y : (int64_t)tile_of(at).y * KOMA_UNIT);
        if (try_step(scribe, STEP_CLICK))
            return true;
    }
    return false;
}

static bool try_choose(struct scribe *scribe, uint32_t choice)
{
    const char *text = koma_world_choice(scribe->world, choice);
    if (!text)
        return false;
    buffer_json(&scribe->argument, text, strlen(text));
    return try_step(scribe, STEP_CHOOSE);
}

/* With the next text that is typed, if only pages are turned before it. */
static bool try_answer(struct scribe *scribe)
{
    const struct timed_input *event = &scribe->log->events.at[scribe->next];
    const struct timed_input *end = scribe->log->events.at + scribe->log->events.count;
    while (event < end &&
           (event->input.kind == KOMA_INPUT_SKIP || event->input.button == KOMA_ACTION))
        event++;
    struct buffer typed = {0};
    for (; event < end && event->input.kind == KOMA_INPUT_TYPE; event++)
        text_write(&typed, (struct items){(struct value[]){symbol_value(event->input.x)}, 1});
    const bool types = typed.bytes.count > 0;
    if (types)
        buffer_json(&scribe->argument, typed.bytes.at, typed.bytes.count);
    buffer_free(&typed);
    return types && try_step(scribe, STEP_ANSWER);
}

static bool try_tap(struct scribe *scribe, koma_input press)
{
    const koma_input tap[] = {press, {.kind = KOMA_INPUT_RELEASE, .button = press.button}};
    if (press.kind != KOMA_INPUT_PRESS || press.button == KOMA_POINTER ||
        !events_are(scribe, scribe->next, tap, LENGTH(tap)))
        return false;
    begin_line(scribe, koma_world_tick(scribe->world));
    buffer_format(&scribe->text, "tap %s\n",
                  koma_map_button(scribe->world->sim.map, press.button).name);
    scribe->next = input_log_feed(scribe->log, scribe->next, scribe->world);
    koma_world_step(scribe->world);
    scribe->finished++;
    return true;
}

static void write_event(struct scribe *scribe, koma_input input)
{
    /* The recorder starts each line with its tick, which here is how long after the last it is. */
    struct recorder line = {.tick = koma_world_tick(scribe->world) - scribe->finished};
    recorder_input(&line, FIRST_PLAYER, input,
                   koma_map_button(scribe->world->sim.map, input.button).name);
    const size_t skipped = line.tick == 0 ? strlen("0 ") : 0;
    buffer_text(&scribe->text, line.tick == 0 ? "" : "+");
    scribe->text.failed |= line.text.failed;
    if (!line.text.failed)
        buffer_add(&scribe->text, line.text.bytes.at + skipped, line.text.bytes.count - skipped);
    buffer_free(&line.text);
    koma_world_input(scribe->world, input);
    scribe->finished += line.tick;
    scribe->next++;
}

static void write_line(struct scribe *scribe)
{
    const struct timed_input *event = &scribe->log->events.at[scribe->next];
    const koma_input input = event->input;
    while (koma_world_tick(scribe->world) < event->tick)
        if (koma_world_step(scribe->world) != KOMA_OK) {
            scribe->text.failed = true;
            return;
        }
    const bool clicks = input.kind == KOMA_INPUT_PRESS && input.button == KOMA_POINTER;
    const bool may_dismiss = scribe->world->sim.state.on_title ||
                             koma_world_controls(scribe->world).window != KOMA_WINDOW_CLOSED;
    if (!(clicks && try_click(scribe, input)) &&
        !(input.kind == KOMA_INPUT_CHOOSE && try_choose(scribe, input.choice)) &&
        !(may_dismiss && (try_step(scribe, STEP_DISMISS) || try_answer(scribe))) &&
        !try_tap(scribe, input))
        write_event(scribe, input);
}

static void write_ending(struct scribe *scribe, const char *goal)
{
    const uint32_t left = scribe->log->ticks - scribe->finished;
    /* The goal's names may mean something else in the scene before. */
    const uint32_t scene = scribe->world->sim.state.restartable.scene;
    for (uint32_t i = 0; i < left; i++)
        koma_world_step(scribe->world);
    if (goal && left > 0 && left < STEP_TICKS_MAX &&
        scene == scribe->world->sim.state.restartable.scene) {
        buffer_format(&scribe->text, "until %s\n", goal);
        return;
    }
    /* With no `end`, an author can add lines of their own. */
    if (left > 0)
        buffer_format(&scribe->text, "+%" PRIu32 " wait\n", left);
    if (goal)
        buffer_format(&scribe->text, "expect %s\n", goal);
}

char *transcript_write(const struct input_log *log, const koma_map *map, const char *map_name,
                       const char *goal)
{
    if (!map_name)
        return fault_recording(&(struct fault){0}, log, map);
    koma_error error;
    struct scribe scribe = {.log = log, .world = input_log_world(log, map, &error)};
    scribe.text.failed =
        !replay_init(&scribe.arguments, "", &error) || !scribe.world || log->failed;
    struct replay origin = *log->origin;
    origin.seed = log->seed;
    replay_write_header(&scribe.text, &origin, map, map_name);
    while (scribe.next < log->events.count && !scribe.text.failed)
        write_line(&scribe);
    if (!scribe.text.failed)
        write_ending(&scribe, goal);
    buffer_add(&scribe.text, "", 1);
    if (scribe.text.failed || scribe.argument.failed)
        buffer_free(&scribe.text);
    koma_world_destroy(scribe.world);
    replay_free(&scribe.arguments);
    buffer_free(&scribe.argument);
    return scribe.text.bytes.at;
}
