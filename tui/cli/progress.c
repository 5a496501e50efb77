#include "tui/cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "tui/system/clock.h"

enum {
    FIRST_DELAY_US = 500000,
    INTERVAL_US = 100000,
    LINE_BYTES = 80,
};

struct progress_line progress_line_start(const char *verb, const char *unit)
{
    return (struct progress_line){.verb = verb,
                                  .unit = unit,
                                  .enabled = isatty(STDERR_FILENO),
                                  .due_us = clock_now_us() + FIRST_DELAY_US};
}

void progress_line_show(struct progress_line *line, const char *format, ...)
{
    if (!line->enabled || clock_now_us() < line->due_us)
        return;
    char text[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    line->columns_shown = fprintf(stderr, "\r%-*s", line->columns_shown, text) - 1;
    line->due_us = clock_now_us() + INTERVAL_US;
}

void progress_line_update(struct progress_line *line, uint32_t done, uint32_t total)
{
    if (total > 0)
        progress_line_show(line, "%s: %3" PRIu64 "%% (%s %" PRIu32 " of %" PRIu32 ")", line->verb,
                           (uint64_t)done * 100 / total, line->unit, done, total);
}

void progress_line_erase(struct progress_line *line)
{
    if (line->columns_shown > 0)
        fprintf(stderr, "\r%*s\r", line->columns_shown, "");
    line->columns_shown = 0;
}
