/* The mistakes found in one file. Parsers go on after a mistake, and may find them out of order, so
 * a report keeps the earliest that fit its storage, sorted by line. */
#ifndef KOMA_BASE_REPORT_H
#define KOMA_BASE_REPORT_H

#include "core/base/error.h"

/* After this many, a parser gives up. */
enum {
    MISTAKES_MAX = 50
};

struct report {
    koma_error *kept;
    uint32_t capacity, count;
    uint32_t found; /* kept or not */
    bool stopped;   /* there is no point in reading on */
};

/* `storage` may be NULL. */
static inline struct report report_into(koma_error *storage, uint32_t capacity)
{
    return (struct report){.kept = storage, .capacity = storage ? capacity : 0};
}

/* All are always false, so that a parser can return the call. Any status but KOMA_MALFORMED stops
 * the report. A line keeps only its first mistake, since the rest usually follow from it. */
bool report_add(struct report *report, koma_status status, struct place place, const char *format,
                ...) PRINTF_LIKE(4, 5);
bool report_add_v(struct report *report, koma_status status, struct place place, const char *format,
                  va_list arguments) PRINTF_LIKE(4, 0);
bool report_no_memory(struct report *report);

/* Passes `allocated` through, and reports it if it is false. */
static inline bool report_allocated(struct report *report, bool allocated)
{
    if (!allocated)
        report_no_memory(report);
    return allocated;
}

#endif
