#include "tui/cli/playback.h"

#include <errno.h>
#include <inttypes.h>

#include "core/koma_draw.h"
#include "tui/cli/update.h"
#include "tui/files/files.h"
#include "tui/files/program.h"
#include "tui/save/follow.h"

enum {
    TRACE_BATCH_BYTES = 1 << 16,
    STRIDE_TICKS = 8, /* between looks at the progress line */
};

static const char *path_of(const struct playback *playback)
{
    return koma_replay_describe(playback->replay).name;
}

/* NULL if the replay never started. */
static koma_world *world_of(const struct playback *playback)
{
    return playback->runner ? koma_runner_world(playback->runner) : NULL;
}

static void free_worlds(struct playback *playback)
{
    koma_runner_destroy(playback->runner);
    koma_runner_destroy(playback->baseline);
    koma_map_destroy(playback->own_map);
    playback->runner = playback->baseline = NULL;
    playback->own_map = NULL;
}

/* If the replay's own map is gone, the edited one stands in for it and nothing is compared. */
static bool start_baseline(struct playback *playback)
{
    const koma_replay *replay = playback->replay;
    koma_error cause;
    playback->own_map = files_open_map_of(replay, &cause);
    playback->comparing = playback->own_map != NULL;
    if (!playback->own_map) {
        if (*files_map_name_of(replay))
            cli_warn((struct place){cause.file, cause.line, cause.column},
                     "%s; there is nothing to compare with", cause.message);
        return true;
    }
    const koma_runner_def def = {.skips_hashes = playback->options->update,
                                 .skips_expectations = true};
    playback->baseline = koma_runner_create(replay, playback->own_map, &def, &playback->error);
    return playback->baseline != NULL;
}

bool playback_start(struct playback *playback)
{
    const struct playback_options *options = playback->options;
    const koma_map *map = options->edited_map;
    free_worlds(playback);
    if (koma_replay_check_game(playback->replay, program()->rules, &playback->error) != KOMA_OK ||
        (map && !options->expect_only && !start_baseline(playback)))
        return false;
    if (!map)
        map = playback->own_map = files_open_map_of(playback->replay, &playback->error);
    if (!map || !follow_check(map, options->followed, &playback->error))
        return false;
    if (playback->own_map && !options->update && !options->coverage->counts)
        koma_map_drop_source(playback->own_map);
    const koma_runner_def def = {.skips_hashes =
                                     playback->comparing || options->update || options->expect_only,
                                 .baseline = playback->baseline,
                                 .coverage = options->coverage->counts};
    coverage_output_offer(options->coverage, koma_replay_describe(playback->replay).map_path);
    playback->runner = koma_runner_create(playback->replay, map, &def, &playback->error);
    return playback->runner != NULL;
}

static void write_trace(struct playback *playback)
{
    struct buffer *trace = &playback->trace;
    if (trace->bytes.count > 0 && !trace->failed)
        fwrite(trace->bytes.at, 1, trace->bytes.count, stdout);
    buffer_clear(trace);
}

static void trace_tick(struct playback *playback)
{
    koma_world *world = playback->options->trace ? world_of(playback) : NULL;
    if (!world || playback->has_shown_all || playback->traced_ticks > koma_world_tick(world))
        return;
    playback->traced_ticks = koma_world_tick(world) + 1;
    const size_t length = koma_world_trace(world, &playback->line, &playback->line_capacity);
    playback->trace.failed |= length == 0;
    buffer_add(&playback->trace, playback->line, length);
    if (playback->trace.bytes.count >= TRACE_BATCH_BYTES)
        write_trace(playback);
}

void playback_show(struct playback *playback)
{
    trace_tick(playback);
    write_trace(playback);
    fflush(stdout);
}

static bool print_screen(koma_world *world, uint32_t seat)
{
    const uint32_t selected = koma_world_selected(world);
    follow_seat(world, seat);
    koma_painter *painter =
        koma_painter_create(koma_world_describe(world).map, (koma_display_caps){0});
    koma_grid grid = {0};
    const bool composed =
        painter && koma_grid_fit(&grid, world) && koma_draw(painter, world, NULL, &grid, NULL);
    char *text = composed ? koma_grid_text(&grid) : NULL;
    const bool printed = text != NULL;
    if (printed)
        fputs(text, stdout);
    free(text);
    koma_grid_free(&grid);
    koma_painter_destroy(painter);
    koma_world_select(world, selected);
    return printed;
}

/* Ends the trace with the present tick, and prints that tick's screen. */
static void show_last(struct playback *playback)
{
    if (playback->has_shown_all)
        return;
    playback_show(playback);
    playback->has_shown_all = true;
    if (playback->trace.failed || (playback->options->screen &&
                                   !print_screen(world_of(playback), playback->options->followed)))
        error_no_memory(&playback->error);
    fflush(stdout);
}

static void fail(struct playback *playback, const koma_error *error)
{
    progress_line_erase(&playback->progress);
    write_trace(playback);
    verdict_fail(playback->verdict, error, world_of(playback) != NULL);
}

/* An update accepts the difference. */
static void note_difference(struct playback *playback, const char *difference)
{
    koma_error error;
    error_set(&error, KOMA_DIVERGED, (struct place){.file = path_of(playback)},
              "diverged at tick %" PRIu32 " on %s: %s", koma_world_tick(world_of(playback)),
              koma_map_describe(playback->options->edited_map).name, difference);
    playback->comparing = false;
    progress_line_erase(&playback->progress);
    if (playback->options->update)
        verdict_note(playback->verdict, &error, false);
    else
        fail(playback, &error);
}

static void compare_tick(struct playback *playback)
{
    if (!playback->comparing)
        return;
    const uint32_t before = koma_world_tick(koma_runner_world(playback->baseline));
    const char *difference = before == koma_world_tick(world_of(playback))
                                 ? koma_runner_difference(playback->runner)
                                 : "the steps take another number of ticks";
    if (difference)
        note_difference(playback, difference);
}

/* Takes the runner to a tick, and reports the failures that it can go on from. */
static bool seek_past_failures(struct playback *playback, uint32_t tick)
{
    koma_error error;
    while (playback->error.status == KOMA_OK &&
           koma_runner_seek(playback->runner, tick, &error) != KOMA_OK) {
        compare_tick(playback);
        if (error.status != KOMA_EXPECTATION_FAILED && error.status != KOMA_DIVERGED) {
            playback->error = error;
        } else if (error.status != KOMA_DIVERGED || !playback->has_diverged) {
            playback->has_diverged |= error.status == KOMA_DIVERGED;
            show_last(playback);
            fail(playback, &error);
        }
    }
    return playback->error.status == KOMA_OK;
}

/* Takes both runners to a tick. */
static bool seek(struct playback *playback, uint32_t tick)
{
    koma_error cause;
    const koma_status baseline =
        playback->comparing ? koma_runner_seek(playback->baseline, tick, &cause) : KOMA_OK;
    const enum exit_status before = playback->verdict->status;
    if (!seek_past_failures(playback, tick))
        return false;
    if (baseline == KOMA_OK || !playback->comparing)
        return true;
    /* An edit that mends a failed assertion or step is a difference like any other. */
    const bool in_step =
        baseline == KOMA_EXPECTATION_FAILED ||
        (baseline == KOMA_MALFORMED && koma_replay_describe(playback->replay).has_steps);
    if (baseline == KOMA_ASSERTION_FAILED)
        note_difference(playback, "an assertion failed, and now holds");
    else if (in_step && playback->verdict->status == before)
        note_difference(playback, "a step failed, and now does not");
    else if (!in_step)
        playback->error = cause;
    playback->comparing = false;
    return playback->error.status == KOMA_OK;
}

bool playback_advance(struct playback *playback)
{
    const koma_replay_info info = koma_replay_describe(playback->replay);
    const uint32_t until = playback->options->until_tick;
    /* Steps do not know their length, so they show no progress. */
    const uint32_t goal = info.has_steps || until < info.ticks ? until : info.ticks;
    uint32_t tick = koma_world_tick(world_of(playback));
    /* On a pipe, a new part may have undone what has been run. */
    tick = info.has_steps || tick < info.ticks ? tick : info.ticks;
    bool running = seek(playback, tick);
    while (running && tick < goal && !koma_runner_done(playback->runner)) {
        compare_tick(playback);
        trace_tick(playback);
        if (playback->options->trace && ferror(stdout))
            return files_unwritable("standard output", errno, &playback->error);
        progress_line_update(&playback->progress, tick, info.has_steps ? 0 : goal);
        const bool sees_each_tick = playback->comparing || playback->options->trace;
        tick += sees_each_tick || goal - tick < STRIDE_TICKS ? 1 : STRIDE_TICKS;
        running = seek(playback, tick);
    }
    return running;
}

/* Recording a file again would turn its steps into input, so that is done only where it must be. */
static void update_file(struct playback *playback)
{
    const struct playback_options *options = playback->options;
    const koma_replay *replay = playback->replay;
    const koma_replay_info info = koma_replay_describe(replay);
    const koma_map *map = koma_world_describe(world_of(playback)).map;
    const bool keeps_steps = info.has_steps && info.part_count == 1 && !options->edited_map;
    if (options->embed || (info.is_recording && !keeps_steps))
        update_as_recording(replay, map, &playback->error);
    else
        update_in_place(replay, map, options->edited_name, &playback->error);
}

void playback_finish(struct playback *playback)
{
    const koma_error *error = &playback->error;
    struct file_verdict *verdict = playback->verdict;
    progress_line_erase(&playback->progress);
    if (error->status == KOMA_OK)
        compare_tick(playback);
    if (cli_status(error) != STATUS_BAD)
        show_last(playback);
    if (error->status == KOMA_OK && verdict->status == STATUS_OK && playback->options->update)
        update_file(playback);

    if (error->status != KOMA_OK)
        fail(playback, error);
    else if (verdict->status == STATUS_OK)
        verdict_pass(verdict, playback->options->update ? "updated" : "ok", world_of(playback));
    free_worlds(playback);
    buffer_free(&playback->trace);
    free(playback->line);
}
