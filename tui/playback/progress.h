/* A line on standard error that shows how far a long run has got. */
#ifndef KOMA_PLAYBACK_PROGRESS_H
#define KOMA_PLAYBACK_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it never shows. */
struct progress_line {
    bool enabled, shown;
    int64_t due_ms;
};

/* It shows only on a terminal, and only once the run has taken half a second. */
struct progress_line progress_line_start(void);
void progress_line_update(struct progress_line *line, uint32_t tick, uint32_t ticks);
void progress_line_erase(struct progress_line *line);

#endif
