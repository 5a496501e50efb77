#include "core/explore/fault.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/map/map.h"
#include "core/replay/recorder.h"

static bool add_with_text(struct replay *replay, enum replay_event_kind kind, uint32_t seat,
                          const char *text)
{
    const struct replay_event event = {.tick = replay->ticks,
                                       .kind = kind,
                                       .seat = seat,
                                       .source.text = replay_add_text(replay, text, strlen(text))};
    return event.source.text && ARRAY_PUSH(&replay->events, event);
}

static bool add_event(struct replay *replay, const struct timed_input *event)
{
    replay->ticks = event->tick;
    if (event->kind == LOG_JOIN || event->kind == LOG_JOIN_NAMED)
        return add_with_text(replay, REPLAY_JOIN, event->seat,
                             event->kind == LOG_JOIN ? "" : LOG_NAME);
    return ARRAY_PUSH(
        &replay->events,
        (struct replay_event){.tick = event->tick,
                              .kind = event->kind == LOG_QUIT ? REPLAY_QUIT : REPLAY_INPUT,
                              .seat = event->seat,
                              .input = event->input});
}

/* A log may have events that its world refuses, such as an empty seat's. A replay may not. */
static bool add_events(struct replay *replay, const struct input_log *log, const koma_map *map)
{
    koma_world *world = input_log_world(log, map, NULL);
    bool added = world;
    for (uint32_t i = 0; added && i < log->events.count; i++) {
        const struct timed_input *event = &log->events.at[i];
        while (koma_world_tick(world) < event->tick && koma_world_step(world) == KOMA_OK)
            continue;
        added = !event_give(event, world) || add_event(replay, event);
    }
    koma_world_destroy(world);
    return added;
}

static const char *start_fact(const struct replay *replay, uint32_t index)
{
    return replay_text(replay, replay->facts.at[replay->start.first + index].text);
}

/* The replay must be freed, whatever this returns. */
static bool make_replay(const struct fault *fault, const struct input_log *log, const koma_map *map,
                        struct replay *replay)
{
    if (!replay_init(replay, "fuzz", NULL) || !replay_adopt_buttons(replay, map) ||
        !add_events(replay, log, map))
        return false;
    replay->seed = log->seed;
    replay->ticks = log->ticks;
    for (uint32_t i = 0; log->origin && i < log->origin->start.count; i++) {
        const char *fact = start_fact(log->origin, i);
        if (!replay_add_start(replay, fact, strlen(fact)))
            return false;
    }
    /* A world that stopped will stop again, and say why. */
    if (!fault->rule)
        return true;

    char comment[sizeof "// " + sizeof fault->error.message];
    snprintf(comment, sizeof comment, "// %s", fault->error.message);
    return add_with_text(replay, REPLAY_COMMENT, FIRST_PLAYER, comment) &&
           (!*fault->expectation ||
            add_with_text(replay, REPLAY_EXPECT, fault->seat, fault->expectation));
}

static bool write_recording(const struct fault *fault, const struct input_log *log,
                            const koma_map *map, struct buffer *out)
{
    struct replay replay;
    const bool written =
        make_replay(fault, log, map, &replay) && replay_record(&replay, map, out, NULL);
    replay_free(&replay);
    return written;
}

/* As short as can be: it names the map, and has no hashes. */
static bool write_replay(const struct fault *fault, const struct input_log *log,
                         const koma_map *map, const char *map_name, struct buffer *out)
{
    struct replay replay;
    const bool made = make_replay(fault, log, map, &replay);
    if (made)
        replay_write_header(out, &replay, map, map_name);
    struct recorder recorder = {.text = *out};
    for (uint32_t i = 0; made && i < replay.events.count; i++) {
        recorder.tick = replay.events.at[i].tick;
        recorder_copy(&recorder, &replay, &replay.events.at[i]);
    }
    replay_free(&replay);
    *out = recorder.text;
    buffer_format(out, "%" PRIu32 " end\n", log->ticks);
    return made && !out->failed;
}

/* ---- Verdicts ---- */

bool verdict_admit(const koma_map *map, uint32_t ticks, koma_error *error)
{
    if (ticks > KOMA_TICKS_MAX)
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0},
                         "a run can have at most %d ticks", KOMA_TICKS_MAX);
    return !map || map->source ||
           error_set(error, KOMA_BAD_ARGUMENT, (struct place){.file = map->name},
                     "the map's source has been dropped, so a failure could not be recorded");
}

/* Hands over a buffer's text as a string; NULL if it was not all written. */
static char *take_text(struct buffer *text, bool written)
{
    buffer_add(text, "", 1);
    if (written && !text->failed)
        return text->bytes.at;
    buffer_free(text);
    return NULL;
}

char *fault_recording(const struct fault *fault, const struct input_log *log, const koma_map *map)
{
    struct buffer recording = {0};
    return take_text(&recording, write_recording(fault, log, map, &recording));
}

void verdict_set_fault(koma_verdict *verdict, const struct fault *fault,
                       const struct input_log *log, const koma_map *map, const char *map_name)
{
    struct buffer replay = {0};
    verdict->recording = fault_recording(fault, log, map);
    if (map_name)
        verdict->replay = take_text(&replay, write_replay(fault, log, map, map_name, &replay));
    if (!verdict->recording || (map_name && !verdict->replay)) {
        koma_verdict_free(verdict);
        error_no_memory(&verdict->error);
        return;
    }
    verdict->outcome = fault->outcome;
    verdict->error = fault->error;
    verdict->tick = fault->tick;
    verdict->events_shrunk = log->events.count;
}

void verdict_add(koma_verdict *verdict, const char *format, ...)
{
    const size_t used = strlen(verdict->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->message + used, sizeof verdict->message - used, format, arguments);
    va_end(arguments);
}

bool verdict_finish(koma_verdict *verdict, uint64_t seed)
{
    const koma_error *error = &verdict->error;
    if (verdict->outcome == KOMA_PASSED && error->status != KOMA_OK)
        verdict->outcome = KOMA_NOT_TESTED;
    if (error->line > 0)
        verdict_add(verdict, "%s:%" PRIu32 ": ", error->file, error->line);
    switch (verdict->outcome) {
    case KOMA_PASSED:
        verdict_add(verdict, "passed; runs: %" PRIu32 ", ticks: %" PRIu64, verdict->runs,
                    verdict->ticks);
        break;
    case KOMA_CLAIM_FAILED:
    case KOMA_INVARIANT_BROKEN:
    case KOMA_WORLD_STOPPED:
        verdict_add(
            verdict,
            "failed at tick %" PRIu32 ": %s%s\n  found in run %" PRIu32 " of seed %" PRIu64
            "\n  shrunk to input events: %" PRIu32 " (from %" PRIu32 ")",
            verdict->tick,
            verdict->outcome == KOMA_INVARIANT_BROKEN ? "koma broke one of its own rules: " : "",
            error->message, verdict->runs, seed, verdict->events_shrunk, verdict->events_found);
        break;
    case KOMA_CASE_MISSED:
    case KOMA_NOT_TESTED:
        verdict_add(verdict, "%s", error->message);
        break;
    }
    return verdict->outcome == KOMA_PASSED;
}

void koma_verdict_free(koma_verdict *verdict)
{
    free(verdict->recording);
    free(verdict->replay);
    free(verdict->scenes_reached);
    verdict->recording = verdict->replay = NULL;
    verdict->scenes_reached = NULL;
}
