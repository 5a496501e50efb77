#include "core/explore/fault.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/replay/recorder.h"

static bool add_remark(struct replay *replay, enum replay_event_kind kind, const char *text)
{
    const struct replay_event event = {.tick = replay->ticks,
                                       .kind = kind,
                                       .source.text = replay_add_text(replay, text, strlen(text))};
    return event.source.text && ARRAY_PUSH(&replay->events, event);
}

static const char *start_fact(const struct replay *replay, uint32_t index)
{
    return replay_text(replay, replay->facts.at[replay->start.first + index].text);
}

/* The replay must be freed, whatever this returns. */
static bool make_replay(const struct fault *fault, const struct tape *tape, struct replay *replay)
{
    if (!replay_init(replay, "fuzz", NULL) || !ARRAY_RESIZE(&replay->events, tape->cues.count))
        return false;
    replay->seed = tape->seed;
    replay->ticks = tape->ticks;
    for (uint32_t i = 0; i < tape->cues.count; i++)
        replay->events.at[i] = (struct replay_event){
            .tick = tape->cues.at[i].tick, .kind = REPLAY_INPUT, .input = tape->cues.at[i].input};
    for (uint32_t i = 0; tape->origin && i < tape->origin->start.count; i++) {
        const char *fact = start_fact(tape->origin, i);
        if (!replay_add_start(replay, fact, strlen(fact)))
            return false;
    }
    /* A world that stopped will stop again, and say why. */
    if (!fault->rule)
        return true;

    char comment[sizeof "// " + sizeof fault->error.message];
    snprintf(comment, sizeof comment, "// %s", fault->error.message);
    return add_remark(replay, REPLAY_COMMENT, comment) &&
           (!*fault->expectation || add_remark(replay, REPLAY_EXPECT, fault->expectation));
}

bool fault_write_recording(const struct fault *fault, const struct tape *tape, const koma_map *map,
                           struct buffer *out)
{
    struct replay replay;
    const bool written =
        make_replay(fault, tape, &replay) && replay_record(&replay, map, out, NULL);
    replay_free(&replay);
    return written;
}

bool fault_write_replay(const struct fault *fault, const struct tape *tape, const char *map_name,
                        struct buffer *out)
{
    char name[sizeof fault->error.file];
    printable_copy(name, sizeof name, map_name);
    buffer_format(out, "koma-replay %d\nmap %s\n", REPLAY_FORMAT_VERSION, name);
    if (tape->seed != 0)
        buffer_format(out, "seed %" PRIu64 "\n", tape->seed);
    for (uint32_t i = 0; tape->origin && i < tape->origin->start.count; i++)
        buffer_format(out, "start %s\n", start_fact(tape->origin, i));

    struct replay replay;
    struct recorder recorder = {.text = *out};
    const bool made = make_replay(fault, tape, &replay);
    for (uint32_t i = 0; made && i < replay.events.count; i++) {
        recorder.tick = replay.events.at[i].tick;
        recorder_copy(&recorder, &replay, &replay.events.at[i]);
    }
    replay_free(&replay);
    *out = recorder.text;
    buffer_format(out, "%" PRIu32 " end\n", tape->ticks);
    return made && !out->failed;
}
