#include "tui/cli/playback.h"

#include <errno.h>
#include <inttypes.h>

#include "core/koma_draw.h"
#include "tui/cli/update.h"
#include "tui/files/files.h"
#include "tui/files/program.h"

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
        (map && !start_baseline(playback)))
        return false;
    if (!map)
        map = playback->own_map = files_open_map_of(playback->replay, &playback->error);
    if (!map)
        return false;
    if (playback->own_map && !options->update)
        koma_map_drop_source(playback->own_map);
    const koma_runner_def def = {.skips_hashes = playback->comparing || options->update,
                                 .baseline = playback->baseline};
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
    if (!world || playback->traced_ticks > koma_world_tick(world))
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

static void note_difference(struct playback *playback, const char *difference)
{
    error_set(&playback->difference, KOMA_DIVERGED, (struct place){.file = path_of(playback)},
              "diverged at tick %" PRIu32 " on %s: %s", koma_world_tick(world_of(playback)),
              koma_map_describe(playback->options->edited_map).name, difference);
    playback->comparing = false;
}

static void compare_tick(struct playback *playback)
{
    const char *difference = playback->comparing ? koma_runner_difference(playback->runner) : NULL;
    if (difference)
        note_difference(playback, difference);
}

/* Takes both runners to a tick. */
static bool seek(struct playback *playback, uint32_t tick)
{
    koma_error cause;
    const koma_status baseline =
        playback->comparing ? koma_runner_seek(playback->baseline, tick, &cause) : KOMA_OK;
    if (koma_runner_seek(playback->runner, tick, &playback->error) != KOMA_OK) {
        compare_tick(playback);
        return false;
    }
    /* An edit that mends a failed assertion is a difference like any other. */
    if (baseline == KOMA_ASSERTION_FAILED) {
        note_difference(playback, "an assertion failed, and now holds");
    } else if (baseline != KOMA_OK) {
        playback->error = cause;
        return false;
    }
    return true;
}

bool playback_advance(struct playback *playback)
{
    const uint32_t ticks = koma_replay_describe(playback->replay).ticks;
    const uint32_t until = playback->options->until_tick;
    const uint32_t goal = ticks < until ? ticks : until;
    uint32_t tick = koma_world_tick(world_of(playback));
    /* On a pipe, a new part may have undone what has been run. */
    tick = tick < ticks ? tick : ticks;
    bool running = seek(playback, tick);
    while (running && tick < goal) {
        compare_tick(playback);
        trace_tick(playback);
        if (playback->options->trace && ferror(stdout))
            return files_unwritable("standard output", errno, &playback->error);
        progress_line_update(&playback->progress, tick, goal);
        const bool sees_each_tick = playback->comparing || playback->options->trace;
        tick += sees_each_tick || goal - tick < STRIDE_TICKS ? 1 : STRIDE_TICKS;
        running = seek(playback, tick);
    }
    return running;
}

static bool print_screen(const koma_world *world)
{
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
    return printed;
}

static void update_file(struct playback *playback)
{
    const koma_replay *replay = playback->replay;
    const koma_map *map = koma_world_describe(world_of(playback)).map;
    if (playback->options->embed || koma_replay_describe(replay).is_recording)
        update_as_recording(replay, map, &playback->error);
    else
        update_in_place(replay, map, playback->options->edited_name, &playback->error);
}

static enum exit_status print_verdict(const struct playback *playback)
{
    const koma_error *error = &playback->error;
    const koma_error *difference = &playback->difference;
    const bool updated = playback->options->update && error->status == KOMA_OK;
    char name[sizeof error->file];
    printable_copy(name, sizeof name, path_of(playback));

    /* Standard output is kept for the trace or the screen, if there is one. */
    FILE *out = playback->options->trace || playback->options->screen ? stderr : stdout;
    if (difference->status != KOMA_OK)
        fprintf(out, "%s: %s\n", name, difference->message);
    if (error->status != KOMA_OK) {
        out = cli_status(error) == STATUS_FAILED ? out : stderr;
        /* Where the error names a line of the map, the verdict still starts with the replay. */
        if (strcmp(error->file, name) != 0 && world_of(playback))
            fprintf(out, "%s: ", name);
        cli_print_error(error, out);
        return cli_status(error);
    }
    if (difference->status != KOMA_OK && !updated)
        return STATUS_FAILED;
    const koma_world *world = world_of(playback);
    fprintf(out, "%s: %s, %" PRIu32 " ticks, hash %016" PRIx64 "\n", name,
            updated ? "updated" : "ok", koma_world_tick(world), koma_world_hash(world));
    return STATUS_OK;
}

enum exit_status playback_finish(struct playback *playback)
{
    const koma_world *world = world_of(playback);
    koma_error *error = &playback->error;
    progress_line_erase(&playback->progress);
    if (error->status == KOMA_OK)
        compare_tick(playback);

    /* The world in which an expectation failed is the one that its author wants to see. */
    if (cli_status(error) != STATUS_BAD)
        trace_tick(playback);
    write_trace(playback);
    if (playback->trace.failed ||
        (cli_status(error) != STATUS_BAD && playback->options->screen && !print_screen(world)))
        error_no_memory(error);
    fflush(stdout);
    if (error->status == KOMA_OK && playback->options->update)
        update_file(playback);

    const enum exit_status status = print_verdict(playback);
    free_worlds(playback);
    buffer_free(&playback->trace);
    free(playback->line);
    return status;
}
