#include "tui/save/notices.h"

void notices_add(struct notices *notices, const char *format, ...)
{
    if (notices->made - notices->given == NOTICES_MAX)
        return;
    va_list arguments;
    va_start(arguments, format);
    error_set_v(&notices->ring[notices->made++ % NOTICES_MAX], KOMA_OK, (struct place){0}, format,
                arguments);
    va_end(arguments);
}

const char *notices_next(struct notices *notices)
{
    if (notices->given == notices->made)
        return NULL;
    return notices->ring[notices->given++ % NOTICES_MAX].message;
}
