#include "core/base/report.h"

#include "core/base/array.h"

bool report_add_v(struct report *report, koma_status status, struct place place, const char *format,
                  va_list arguments)
{
    if (report->stopped)
        return false;
    report->found++;
    report->stopped = status != KOMA_MALFORMED || report->found >= MISTAKES_MAX;

    uint32_t at = 0;
    while (at < report->count && report->kept[at].line < place.line)
        at++;
    if (at == report->capacity || (at < report->count && report->kept[at].line == place.line))
        return false;
    if (report->count < report->capacity)
        report->count++;
    array_shift(report->kept, report->count - 1, at, at + 1, sizeof *report->kept);
    return error_set_v(&report->kept[at], status, place, format, arguments);
}

bool report_add(struct report *report, koma_status status, struct place place, const char *format,
                ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add_v(report, status, place, format, arguments);
    va_end(arguments);
    return false;
}

bool report_no_memory(struct report *report)
{
    return report_add(report, KOMA_NO_MEMORY, (struct place){0}, "%s",
                      koma_status_text(KOMA_NO_MEMORY));
}
