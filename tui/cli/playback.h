/*
 * One run of `koma replay`: a runner, what is printed on the way, and the verdict.
 *
 * With an edited map there are two runners. The edited map's is the one that is traced, drawn and
 * held to the expectations; the other runs beside it until they first differ.
 *
 * A run goes on past a failed hash or expectation, to report the others. The trace and the screen
 * stop at the first, since that is the world that its author wants to see.
 */
#ifndef KOMA_CLI_PLAYBACK_H
#define KOMA_CLI_PLAYBACK_H

#include "core/base/buffer.h"
#include "tui/cli/cli.h"
#include "tui/cli/coverage.h"
#include "tui/cli/progress.h"
#include "tui/cli/verdict.h"

struct playback_options {
    const koma_map *edited_map; /* or NULL */
    const char *edited_name;    /* as the command line gave it */
    uint32_t until_tick;
    uint32_t followed; /* the seat whose screen is printed */
    bool trace, screen, update;
    bool embed; /* the update makes a recording */
    bool expect_only;
    struct coverage_output *coverage;
};

/* Start with all but `options`, `replay` and `verdict` zeroed. */
struct playback {
    const struct playback_options *options;
    const koma_replay *replay;
    struct file_verdict *verdict;
    koma_map *own_map;
    koma_runner *runner;
    koma_error error; /* why a call returned false */

    bool comparing;
    koma_runner *baseline; /* on the replay's own map */
    bool has_diverged;     /* from a hash; the later ones then fail too, and say nothing new */
    bool has_shown_all;    /* that --trace and --screen will */

    uint32_t traced_ticks;
    char *line; /* the last of the trace */
    size_t line_capacity;
    struct buffer trace; /* not yet written */
    struct progress_line progress;
};

/* Opens the map and makes the world. May be called again while the replay has no events. */
bool playback_start(struct playback *playback);

/* Runs as far as the replay goes so far. More events may still come for the last tick. False if it
 * can never go on. */
bool playback_advance(struct playback *playback);

/* Prints and flushes the trace so far, including the line of the last tick. */
void playback_show(struct playback *playback);

/* Prints the screen, makes any update, ends the verdict, and frees the playback. */
void playback_finish(struct playback *playback);

#endif
