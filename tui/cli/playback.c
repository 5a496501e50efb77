#include "tui/cli/playback.h"

#include <errno.h>
#include <inttypes.h>

#include "core/koma_draw.h"
#include "core/replay/trace.h"
#include "core/world/world.h"
#include "tui/files/files.h"

enum {
    TRACE_BATCH_BYTES = 1 << 16
};

static const char *path_of(const struct playback *playback)
{
    return replay_text(playback->replay, playback->replay->path);
}

static bool fail_as(struct playback *playback, const struct runner *runner)
{
    playback->error = runner->error;
    return false;
}

static void free_worlds(struct playback *playback)
{
    runner_free(&playback->runner);
    runner_free(&playback->baseline);
    comparison_free(&playback->comparison);
    koma_map_destroy(playback->own_map);
    playback->own_map = NULL;
}

/* An edited map can stand in for one that is gone, with nothing to compare. */
static bool start_baseline(struct playback *playback)
{
    const struct replay *replay = playback->replay;
    koma_error cause;
    playback->own_map = files_open_map_of(replay, &cause);
    playback->comparing = playback->own_map != NULL;
    if (!playback->own_map) {
        if (replay->map_name)
            cli_warn((struct place){cause.file, cause.line, cause.column},
                     "%s; there is nothing to compare with", cause.message);
        return true;
    }
    if (!runner_init(&playback->baseline, replay, playback->own_map))
        return fail_as(playback, &playback->baseline);
    playback->baseline.checks_expectations = false;
    playback->baseline.checks_hashes &= !playback->options->update;
    return comparison_init(&playback->comparison, playback->own_map,
                           playback->options->edited_map) ||
           error_no_memory(&playback->error);
}

bool playback_start(struct playback *playback)
{
    const struct playback_options *options = playback->options;
    const koma_map *map = options->edited_map;
    free_worlds(playback);
    if (map && !start_baseline(playback))
        return false;
    if (!map)
        map = playback->own_map = files_open_map_of(playback->replay, &playback->error);
    if (!map)
        return false;
    if (playback->own_map && !options->update)
        koma_map_drop_source(playback->own_map);
    if (!runner_init(&playback->runner, playback->replay, map))
        return fail_as(playback, &playback->runner);
    playback->runner.checks_hashes &= !playback->comparing && !options->update;
    return true;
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
    koma_world *world = playback->runner.world;
    if (!playback->options->trace || !world || playback->traced_ticks > koma_world_tick(world))
        return;
    playback->traced_ticks++;
    trace_write(world, &playback->trace);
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
              "diverged at tick %" PRIu32 " on %s: %s", koma_world_tick(playback->runner.world),
              playback->options->edited_map->name, difference);
    playback->comparing = false;
}

static void compare_tick(struct playback *playback)
{
    struct comparison *comparison = &playback->comparison;
    if (playback->comparing &&
        !comparison_agrees(comparison, playback->baseline.world, playback->runner.world))
        note_difference(playback, comparison->difference.failed ? koma_status_text(KOMA_NO_MEMORY)
                                                                : comparison->difference.bytes.at);
}

/* Makes the same move with both runners. */
static bool move(struct playback *playback, bool (*action)(struct runner *))
{
    const bool baseline_ran = !playback->comparing || action(&playback->baseline);
    if (!action(&playback->runner)) {
        compare_tick(playback);
        return fail_as(playback, &playback->runner);
    }
    /* An edit that mends a failed assertion is a difference like any other. */
    if (!baseline_ran && playback->baseline.error.status == KOMA_ASSERTION_FAILED)
        note_difference(playback, "an assertion failed, and now holds");
    return baseline_ran || !playback->comparing || fail_as(playback, &playback->baseline);
}

bool playback_advance(struct playback *playback)
{
    const uint32_t ticks = playback->replay->ticks;
    const uint32_t until = playback->options->until_tick;
    const uint32_t goal = ticks < until ? ticks : until;
    bool running = move(playback, runner_take_events);
    for (uint32_t tick = koma_world_tick(playback->runner.world); running && tick < goal; tick++) {
        compare_tick(playback);
        trace_tick(playback);
        if (playback->options->trace && ferror(stdout))
            return files_unwritable("standard output", errno, &playback->error);
        progress_line_update(&playback->progress, tick, goal);
        running = move(playback, runner_step);
    }
    return running;
}

static bool print_screen(const koma_world *world)
{
    koma_painter *painter = koma_painter_create(world->sim.map, (koma_display_caps){0});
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
    struct buffer text = {0};
    if (replay_record(playback->replay, playback->runner.world->sim.map, &text, &playback->error))
        files_replace(path_of(playback), &text, &playback->error);
    buffer_free(&text);
}

static enum exit_status print_verdict(const struct playback *playback)
{
    const koma_error *error = &playback->error;
    const koma_error *difference = &playback->difference;
    const bool updated = playback->options->update && error->status == KOMA_OK;
    char name[sizeof error->file];
    printable_copy(name, sizeof name, path_of(playback));

    /* A verdict gives way to a trace or a screen. */
    FILE *out = playback->options->trace || playback->options->screen ? stderr : stdout;
    if (difference->status != KOMA_OK)
        fprintf(out, "%s: %s\n", name, difference->message);
    if (error->status != KOMA_OK) {
        out = cli_status(error) == STATUS_FAILED ? out : stderr;
        /* A failure at a line of the map is still this replay's. */
        if (strcmp(error->file, name) != 0 && playback->runner.world)
            fprintf(out, "%s: ", name);
        cli_print_error(error, out);
        return cli_status(error);
    }
    if (difference->status != KOMA_OK && !updated)
        return STATUS_FAILED;
    const koma_world *world = playback->runner.world;
    fprintf(out, "%s: %s, %" PRIu32 " ticks, hash %016" PRIx64 "\n", name,
            updated ? "updated" : "ok", koma_world_tick(world), koma_world_hash(world));
    return STATUS_OK;
}

enum exit_status playback_finish(struct playback *playback)
{
    const koma_world *world = playback->runner.world;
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
    return status;
}
