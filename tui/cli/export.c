/* koma export: draws a replay into an asciicast file. */
#include <inttypes.h>
#include <string.h>

#include "core/koma_draw.h"
#include "tui/cli/commands.h"
#include "tui/cli/progress.h"
#include "tui/files/files.h"
#include "tui/files/program.h"
#include "tui/watch/cast.h"
#include "tui/watch/timeline.h"

enum {
    OUTPUT,
    FORCE,
    START,
    UNTIL,
    FOLLOW,
    COLUMNS,
    ROWS,
    FPS,
    COLORS
};

static const struct cli_option OPTIONS[] = {
    [OUTPUT] = {"output", 'o', "FILE", "write to this file, or with - to standard output"},
    [FORCE] = {"force", 0, NULL, "overwrite the file if it exists"},
    [START] = {"start", 0, "TICK", "begin when this many ticks have run"},
    [UNTIL] = {"until", 0, "TICK", "stop when this many ticks have run"},
    [FOLLOW] = CLI_FOLLOW_OPTION,
    [COLUMNS] = {"columns", 0, "N", "the width; by default that of the replay's view"},
    [ROWS] = {"rows", 0, "N", "the height; by default that of the replay's view"},
    [FPS] = {"fps", 0, "N", "draw at most this many frames a second (default 30)"},
    [COLORS] = CLI_COLORS_OPTION("true"),
    {0},
};

enum {
    SIDE_MAX_CELLS = 1000,
    DEFAULT_FPS = 30,
    /* How long the last frame stays. */
    LINGER_TICKS = KOMA_TICKS_PER_SECOND,
};

struct job {
    const char *path;
    bool force;
    enum color_depth depth;
    uint64_t start_tick, until_tick, fps, seat;
    struct progress_line progress;
    uint64_t columns, rows; /* 0 for the view's */
};

static bool draw_frames(struct job *job, struct timeline *timeline, koma_grid *grid,
                        struct cast *cast)
{
    const uint32_t start = koma_world_tick(timeline_world(timeline));
    const koma_display_caps caps = {.colorless = job->depth == DEPTH_NONE,
                                    .colors = depth_colors(job->depth)};
    for (uint64_t frame = 1; !ferror(cast->out); frame++) {
        const uint32_t tick = koma_world_tick(timeline_world(timeline));
        if (!timeline_draw(timeline, caps, NULL, grid, NULL) ||
            !cast_frame(cast, grid, tick - start))
            return false;
        if (tick >= job->until_tick || tick >= timeline->last_tick)
            return cast_end(cast, tick - start + LINGER_TICKS);
        progress_line_update(&job->progress, tick, timeline->last_tick);
        const uint64_t due = start + frame * KOMA_TICKS_PER_SECOND / job->fps;
        timeline_seek(timeline, (uint32_t)(due < job->until_tick ? due : job->until_tick));
    }
    return true;
}

static bool write_cast(struct job *job, struct timeline *timeline, FILE *out, koma_error *error)
{
    const koma_world *world = timeline_world(timeline);
    const koma_map *map = timeline->map;
    const char *title = koma_map_describe(map).title;
    koma_grid grid = {0};
    struct cast cast = {0};
    const bool ready = koma_grid_fit(&grid, world) &&
                       koma_grid_resize(&grid, job->columns ? (int32_t)job->columns : grid.columns,
                                        job->rows ? (int32_t)job->rows : grid.rows);
    const bool written = (ready || error_no_memory(error)) &&
                         cast_begin(&cast, out, (koma_vec){grid.columns, grid.rows}, job->depth,
                                    *title ? title : program()->name, error) &&
                         (draw_frames(job, timeline, &grid, &cast) || error_no_memory(error));
    cast_free(&cast);
    koma_grid_free(&grid);
    return written;
}

static bool write_output(struct job *job, struct timeline *timeline, koma_error *error)
{
    if (strcmp(job->path, "-") == 0)
        return write_cast(job, timeline, stdout, error);
    const koma_replay *replay = timeline->replay;
    if (!files_spare(job->path, koma_replay_describe(replay).name, "replay", error) ||
        !files_spare_map_of(job->path, replay, error))
        return false;
    FILE *out = files_create(job->path, job->force, error);
    if (!out)
        return false;
    job->progress = progress_line_start("exporting", "tick");
    const bool written = write_cast(job, timeline, out, error);
    progress_line_erase(&job->progress);
    return files_close(out, job->path, error) && written;
}

static enum exit_status export_replay(const struct cli *cli, struct job *job,
                                      struct timeline *timeline)
{
    cli_warn_of_replay(timeline->replay, false);
    if (job->start_tick > timeline->last_tick)
        return cli_misuse(cli, "--start is past the replay's end, at tick %" PRIu32,
                          timeline->last_tick);
    timeline_seek(timeline, (uint32_t)job->start_tick);
    koma_error error;
    if (!write_output(job, timeline, &error))
        return cli_report(&error);
    return timeline->trouble.status == KOMA_OK ? STATUS_OK : cli_report(&timeline->trouble);
}

static enum exit_status run(const struct cli *cli)
{
    struct job job = {.path = cli_value(cli, OUTPUT),
                      .force = cli_flag(cli, FORCE),
                      .until_tick = UINT32_MAX,
                      .depth = DEPTH_TRUE,
                      .seat = 1,
                      .fps = DEFAULT_FPS};
    if (!job.path)
        return cli_misuse(cli, "name the file to write, with -o FILE.cast");
    if (!cli_number(cli, START, 0, UINT32_MAX, &job.start_tick) ||
        !cli_number(cli, UNTIL, job.start_tick, UINT32_MAX, &job.until_tick) ||
        !cli_number(cli, COLUMNS, KOMA_FRAME_MIN_COLUMNS, SIDE_MAX_CELLS, &job.columns) ||
        !cli_number(cli, ROWS, KOMA_FRAME_MIN_ROWS, SIDE_MAX_CELLS, &job.rows) ||
        !cli_number(cli, FPS, 1, KOMA_TICKS_PER_SECOND, &job.fps) ||
        !cli_number(cli, FOLLOW, 1, KOMA_PLAYERS_MAX, &job.seat) ||
        !cli_colors(cli, COLORS, &job.depth))
        return STATUS_BAD;

    struct timeline timeline;
    const enum exit_status status = timeline_open(&timeline, cli->operands[0], false) &&
                                            timeline_follow(&timeline, (uint32_t)job.seat)
                                        ? export_replay(cli, &job, &timeline)
                                        : cli_report(&timeline.trouble);
    timeline_free(&timeline);
    return status;
}

const struct command EXPORT_COMMAND = {
    .name = "export",
    .operands = "REPLAY",
    .operands_min = 1,
    .operands_max = 1,
    .summary = "Write a replay as an asciicast v2 file, for asciinema",
    .details = "A replay that fails a check is written all the same, with exit status 1.\n",
    .options = OPTIONS,
    .run = run,
};
