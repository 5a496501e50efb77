#include "tui/save/notices.h"

#include <inttypes.h>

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

/* A notice has little room, so it leaves out the file's folder. */
void notices_tell_error(const koma_error *error, const char *outcome, struct buffer *out)
{
    if (error->status == KOMA_OK)
        return;
    const char *slash = strrchr(error->file, '/');
    buffer_text(out, slash ? slash + 1 : error->file);
    if (error->line)
        buffer_format(out, ":%" PRIu32, error->line);
    const size_t length = strlen(error->message);
    const bool asks = length > 0 && error->message[length - 1] == '?';
    buffer_format(out, "%s%s%s %s ", *error->file ? ": " : "", error->message, asks ? "" : ".",
                  outcome);
}
