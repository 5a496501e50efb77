/* koma_replay.h: recording. Every recording begins with a replay that is run and recorded again:
 * an empty one for a new game, and for an old one all that was played. */
#include <assert.h>

#include "core/map/map.h"
#include "core/replay/chain.h"
#include "core/replay/seal.h"
#include "core/replay/undo.h"
#include "core/save/kept.h"
#include "core/world/world.h"

enum {
    PROGRESS_TICKS = 32
};

struct koma_recorder {
    koma_world *world;
    struct recorder writer;
    struct undo undo; /* for koma_recorder_try_step */
    bool ended;
};

static bool run_to_end(struct chain *chain, const koma_recorder_def *def)
{
    const uint32_t last_tick = replay_last_part(chain->replay)->ticks;
    for (uint32_t tick = koma_world_tick(chain->run.world); !chain_done(chain);
         tick += PROGRESS_TICKS) {
        if (def->trusts_states && !chain_skip(chain, UINT32_MAX))
            return false;
        if (tick < koma_world_tick(chain->run.world))
            tick = koma_world_tick(chain->run.world);
        if (!chain_seek(chain, tick))
            return false;
        if (def->progress && !chain_done(chain) &&
            !def->progress(def->context, tick, tick < last_tick ? last_tick : tick + 1))
            return error_set(&chain->run.error, KOMA_OVER_LIMIT, (struct place){0},
                             "it was interrupted");
    }
    return true;
}

static bool record_again(koma_recorder *recorder, const koma_replay *replay, const koma_map *map,
                         const koma_recorder_def *def, koma_error *error)
{
    struct chain chain = {.replay = replay,
                          .map = map,
                          .skips_hashes = !koma_replay_embeds(replay, map),
                          .skips_all_hashes = def->skips_hashes,
                          .trusts_states = def->trusts_states,
                          .recorder = &recorder->writer};
    const bool ran = chain_start(&chain, def->skips_earlier_parts ? replay->parts.count - 1 : 0) &&
                     (run_to_end(&chain, def) ||
                      (!chain.own_map && koma_world_error(chain.run.world)->status != KOMA_OK));
    if (ran) {
        recorder->world = chain.run.world;
        chain.run.world = NULL;
    } else {
        runner_report(&chain.run, error);
    }
    chain_free(&chain);
    recorder->writer.state_share = WHOLE_SHARE;
    return ran && (!recorder->writer.text.failed || error_no_memory(error));
}

static bool record_new(koma_recorder *recorder, const koma_map *map, const koma_recorder_def *def,
                       koma_error *error)
{
    const char *facts = def->start ? def->start : "";
    koma_replay *origin = koma_replay_create(map->name);
    if (!origin)
        return error_no_memory(error);
    struct replay *part = replay_last_part(origin);
    part->seed = def->seed;
    const bool ready = def->world ? replay_start_at(part, def->world)
                                  : replay_add_starts(part, facts, strlen(facts));
    const bool started =
        ready ? record_again(recorder, origin, map, def, error) : error_no_memory(error);
    koma_replay_destroy(origin);
    return started;
}

koma_recorder *koma_recorder_create(const koma_map *map, const koma_recorder_def *def,
                                    koma_error *error)
{
    static const koma_recorder_def DEFAULTS = {0};
    def = def ? def : &DEFAULTS;
    if (def->world && koma_world_error(def->world)->status != KOMA_OK) {
        error_set(error, KOMA_BAD_ARGUMENT, (struct place){.file = map->name},
                  "a world that has stopped cannot be recorded");
        return NULL;
    }
    if (def->world && def->world->caller != CALLER_OUTSIDE) {
        error_set(error, KOMA_BAD_ARGUMENT, (struct place){.file = map->name},
                  "a world cannot be recorded from inside its own rules");
        return NULL;
    }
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
    if (def->from ? record_again(recorder, def->from, map, def, error)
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
    undo_free(&recorder->undo);
    free(recorder);
}

koma_world *koma_recorder_world(const koma_recorder *recorder)
{
    return recorder->world;
}

/* Comes before anything that changes the world, other than koma_recorder_try_step. False once the
 * recording has ended. */
static bool begin_change(koma_recorder *recorder)
{
    recorder->undo.is_valid = false;
    return !recorder->ended;
}

koma_status koma_recorder_input(koma_recorder *recorder, koma_input input)
{
    if (!begin_change(recorder))
        return KOMA_BAD_ARGUMENT;
    koma_status status = koma_world_error(recorder->world)->status;
    if (status == KOMA_OK)
        status = koma_world_input(recorder->world, input);
    if (status == KOMA_OK)
        recorder_input(
            &recorder->writer, recorder->world->sim.selected, input,
            koma_map_button(koma_world_describe(recorder->world).map, input.button).name);
    return status;
}

koma_status koma_recorder_join(koma_recorder *recorder, uint32_t player, const char *name)
{
    if (!begin_change(recorder))
        return KOMA_BAD_ARGUMENT;
    const koma_status status = koma_world_join(recorder->world, player, name);
    if (status == KOMA_OK)
        recorder_seat(&recorder->writer, player - 1, name);
    return status;
}

koma_status koma_recorder_quit(koma_recorder *recorder, uint32_t player)
{
    if (!begin_change(recorder))
        return KOMA_BAD_ARGUMENT;
    const koma_status status = koma_world_quit(recorder->world, player);
    if (status == KOMA_OK)
        recorder_seat(&recorder->writer, player - 1, NULL);
    return status;
}

koma_status koma_recorder_keep(koma_recorder *recorder, const char *line, size_t size,
                               koma_error *error)
{
    koma_error unwanted;
    error = error ? error : &unwanted;
    if (!begin_change(recorder)) {
        error_set(error, KOMA_BAD_ARGUMENT, (struct place){0}, "the recording has ended");
        return error->status;
    }
    *error = *koma_world_error(recorder->world);
    struct report report = report_into(error, 1);
    const struct line whole = {.text = line, .length = size};
    struct words words = words_of(&whole, &report);
    if (error->status != KOMA_OK || !line_check(&whole, &report))
        return error->status;
    if (!words_accept(&words, "var"))
        words_fail(&words, words_next(&words), "a kept variable's line starts with 'var'");
    else if (kept_read(recorder->world, words))
        recorder_keep(&recorder->writer, words_rest(&words));
    return error->status;
}

koma_status koma_recorder_step(koma_recorder *recorder)
{
    if (!begin_change(recorder))
        return KOMA_BAD_ARGUMENT;
    const koma_status status = koma_world_step(recorder->world);
    recorder_stepped(&recorder->writer, recorder->world);
    return status;
}

koma_status koma_recorder_try_step(koma_recorder *recorder, bool (*approves)(void *context),
                                   void *context)
{
    if (recorder->ended)
        return KOMA_BAD_ARGUMENT;
    koma_world *world = recorder->world;
    sim_allocated(&world->sim, sim_stopped(&world->sim) || undo_prepare(&recorder->undo, world));
    const koma_status status = koma_world_step(world);
    if (status == KOMA_OK && undo_kept_differs(&recorder->undo, world)) {
        recorder->undo.is_valid = false;
        if (!approves(context))
            return undo_step(&recorder->undo, world);
    }
    recorder_stepped(&recorder->writer, world);
    return status;
}

void koma_recorder_end(koma_recorder *recorder)
{
    if (!recorder->ended)
        recorder_end(&recorder->writer, recorder->world);
    recorder->ended = true;
}

void koma_recorder_limit_states(koma_recorder *recorder, uint32_t percent)
{
    recorder->writer.state_share = percent < WHOLE_SHARE ? percent : WHOLE_SHARE;
}

koma_recording koma_recorder_text(const koma_recorder *recorder)
{
    const struct buffer *text = &recorder->writer.text;
    return (koma_recording){text->bytes.at, text->bytes.count, text->failed};
}

void koma_recorder_clear(koma_recorder *recorder)
{
    buffer_clear(&recorder->writer.text);
}

char *koma_recorder_shortcut(const koma_recorder *recorder, size_t *size)
{
    struct replay origin;
    struct recorder writer = {0};
    const bool saved =
        replay_init(&origin, "state", NULL) && replay_start_at(&origin, recorder->world);
    if (saved) {
        const struct sim *sim = &recorder->world->sim;
        const uint64_t own = digest_header(&origin, sim->state.rules_version, sim->map->source,
                                           sim->map->source_size);
        origin.past = (struct replay_past){.digest = recorder->writer.digest ^ own,
                                           .state_tick = recorder->writer.spacing.last_tick,
                                           .is_given = true};
        recorder_begin(&writer, &origin, recorder->world);
    }
    replay_free(&origin);
    *size = writer.text.bytes.count;
    if (saved && !writer.text.failed)
        return writer.text.bytes.at;
    buffer_free(&writer.text);
    return NULL;
}
