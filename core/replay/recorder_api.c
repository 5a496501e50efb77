/* koma_replay.h: recording. Every recording begins with a replay that is run and recorded again:
 * an empty one for a new game, and for an old one all that was played. */
#include <assert.h>

#include "core/map/map.h"
#include "core/replay/replay_api.h"
#include "core/replay/runner.h"

struct koma_recorder {
    koma_world *world;
    struct recorder writer;
    bool ended;
};

/* Of the last tick's events it keeps only the views: a press belongs to the future that is cut
 * off, and a view to the frame that was on show. */
static bool run_until(koma_recorder *recorder, struct runner *runner, uint32_t tick)
{
    const struct replay *whole = runner->replay;
    struct replay cut = *whole;
    cut.ticks = tick;
    while (cut.events.count > 0 && cut.events.at[cut.events.count - 1].tick >= tick)
        cut.events.count--;
    runner->replay = &cut;
    const bool ran = runner_run_to(runner, tick);
    runner->replay = whole;

    for (uint32_t i = cut.events.count; ran && i < whole->events.count; i++) {
        const struct replay_event *event = &whole->events.at[i];
        if (event->tick == tick && event->kind == REPLAY_INPUT &&
            event->input.kind == KOMA_INPUT_VIEW)
            koma_recorder_input(recorder, event->input);
    }
    return ran;
}

static bool record_again(koma_recorder *recorder, const struct replay *replay, const koma_map *map,
                         const koma_recorder_def *def, koma_error *error)
{
    struct runner runner;
    bool ran = runner_init(&runner, replay, map);
    recorder->world = runner.world;
    if (ran) {
        runner.checks_hashes &= !def->skips_hashes && replay_embeds(replay, map);
        runner_record_to(&runner, &recorder->writer);
        ran = def->has_until && def->until_tick < replay->ticks
                  ? run_until(recorder, &runner, def->until_tick)
                  : runner_run_to(&runner, replay->ticks);
    }
    if (!ran)
        runner_report(&runner, error);
    return ran && (!recorder->writer.text.failed || error_no_memory(error));
}

static bool record_new(koma_recorder *recorder, const koma_map *map, const koma_recorder_def *def,
                       koma_error *error)
{
    const char *facts = def->start ? def->start : "";
    struct replay origin;
    bool started = replay_init(&origin, map->name, error) &&
                   (replay_add_starts(&origin, facts, strlen(facts)) || error_no_memory(error));
    origin.seed = def->seed;
    started = started && record_again(recorder, &origin, map, def, error);
    replay_free(&origin);
    return started;
}

koma_recorder *koma_recorder_create(const koma_map *map, const koma_recorder_def *def,
                                    koma_error *error)
{
    static const koma_recorder_def DEFAULTS = {0};
    def = def ? def : &DEFAULTS;
    if (!map->source) {
        error_set(error, KOMA_BAD_ARGUMENT, (struct place){.file = map->name},
                  "a map that has dropped its source cannot be recorded");
        return NULL;
    }
    koma_recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        error_no_memory(error);
        return NULL;
    }
    if (def->from ? record_again(recorder, &def->from->data, map, def, error)
                  : record_new(recorder, map, def, error))
        return recorder;
    koma_recorder_destroy(recorder);
    return NULL;
}

void koma_recorder_destroy(koma_recorder *recorder)
{
    if (!recorder)
        return;
    koma_world_destroy(recorder->world);
    buffer_free(&recorder->writer.text);
    free(recorder);
}

koma_world *koma_recorder_world(const koma_recorder *recorder)
{
    return recorder->world;
}

koma_status koma_recorder_input(koma_recorder *recorder, koma_input input)
{
    assert(!recorder->ended);
    koma_status status = koma_world_error(recorder->world)->status;
    if (status == KOMA_OK)
        status = koma_world_input(recorder->world, input);
    if (status == KOMA_OK)
        recorder_input(&recorder->writer, input);
    return status;
}

koma_status koma_recorder_step(koma_recorder *recorder)
{
    assert(!recorder->ended);
    const koma_status status = koma_world_step(recorder->world);
    recorder_stepped(&recorder->writer, recorder->world);
    return status;
}

void koma_recorder_end(koma_recorder *recorder)
{
    assert(!recorder->ended);
    recorder->ended = true;
    recorder_end(&recorder->writer, recorder->world);
}

koma_recording koma_recorder_text(const koma_recorder *recorder)
{
    const struct buffer *text = &recorder->writer.text;
    return (koma_recording){text->bytes.at, text->bytes.count, recorder->writer.events,
                            text->failed};
}

void koma_recorder_clear(koma_recorder *recorder)
{
    buffer_clear(&recorder->writer.text);
}
