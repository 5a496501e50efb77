/* A line on standard error that shows how far a long run has got. */
#ifndef KOMA_CLI_PROGRESS_H
#define KOMA_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

#include "core/base/error.h"

/* Zeroed, it never shows. */
struct progress_line {
    const char *verb, *unit;
    bool enabled;
    int columns_shown;
    int64_t due_us;
};

/* It shows only on a terminal, and only once the run has taken half a second. It reads
 * "VERB: 50% (UNIT 5 of 10)". */
struct progress_line progress_line_start(const char *verb, const char *unit);
void progress_line_update(struct progress_line *line, uint32_t done, uint32_t total);

/* Shows any text in the line instead. */
void progress_line_show(struct progress_line *line, const char *format, ...) PRINTF_LIKE(2, 3);
void progress_line_erase(struct progress_line *line);

#endif
