/* The last lines that `log` wrote. They are for the author, and are no part of the state. */
#ifndef KOMA_SCRIPT_LOG_H
#define KOMA_SCRIPT_LOG_H

#include "core/base/array.h"

enum {
    LOG_MAX_LINES = 256,
    LOG_LINE_BYTES = 508,
};

struct log_line {
    uint32_t tick;
    char text[LOG_LINE_BYTES];
};

/* Zeroed, it is empty. Once it is full, each line replaces the oldest. */
struct script_log {
    ARRAY(struct log_line) lines;
    uint32_t oldest;
};

/* Counted from the oldest. */
static inline const struct log_line *log_line_at(const struct script_log *log, uint32_t index)
{
    return &log->lines.at[(log->oldest + index) % log->lines.count];
}

static inline void log_clear(struct script_log *log)
{
    log->lines.count = log->oldest = 0;
}

#endif
