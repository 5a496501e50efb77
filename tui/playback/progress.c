#include "tui/playback/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    FIRST_DELAY_MS = 500,
    INTERVAL_MS = 100,
    LINE_COLUMNS = sizeof "replaying: 100% (tick 00000000 of 00000000)",
};

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

struct progress_line progress_line_start(void)
{
    return (struct progress_line){.enabled = isatty(STDERR_FILENO),
                                  .due_ms = now_ms() + FIRST_DELAY_MS};
}

void progress_line_update(struct progress_line *line, uint32_t tick, uint32_t ticks)
{
    if (!line->enabled || now_ms() < line->due_ms)
        return;
    fprintf(stderr, "\rreplaying: %3" PRIu64 "%% (tick %" PRIu32 " of %" PRIu32 ")",
            (uint64_t)tick * 100 / ticks, tick, ticks);
    line->shown = true;
    line->due_ms = now_ms() + INTERVAL_MS;
}

void progress_line_erase(struct progress_line *line)
{
    if (line->shown)
        fprintf(stderr, "\r%*s\r", LINE_COLUMNS, "");
    line->shown = false;
}
