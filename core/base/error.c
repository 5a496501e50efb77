#include "core/base/error.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "core/base/array.h"

void printable_copy(char *to, size_t capacity, const char *text)
{
    size_t used = 0;
    while (*text) {
        int32_t code = 0;
        const utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, &code);
        const bool plain = size > 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC;
        char piece[sizeof "\\xNN"] = "";
        if (plain)
            memcpy(piece, text, (size_t)size);
        else
            snprintf(piece, sizeof piece, "\\x%02x", (uint8_t)*text);

        const size_t length = strlen(piece);
        if (used + length >= capacity)
            break;
        memcpy(to + used, piece, length);
        used += length;
        text += plain ? size : 1;
    }
    to[used] = '\0';
}

bool error_set_v(koma_error *error, koma_status status, struct place place, const char *format,
                 va_list arguments)
{
    if (!error)
        return false;
    char raw[2 * sizeof error->message];
    vsnprintf(raw, sizeof raw, format, arguments);

    /* Built apart, because the arguments may point into `error`. */
    koma_error made = {.status = status, .line = place.line, .column = place.column};
    printable_copy(made.file, sizeof made.file, place.file ? place.file : "");
    printable_copy(made.message, sizeof made.message, raw);
    *error = made;
    return false;
}

bool error_set(koma_error *error, koma_status status, struct place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_set_v(error, status, place, format, arguments);
    va_end(arguments);
    return false;
}

bool error_no_memory(koma_error *error)
{
    return error_set(error, KOMA_NO_MEMORY, (struct place){0}, "%s",
                     koma_status_text(KOMA_NO_MEMORY));
}
