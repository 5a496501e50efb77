/* Errors are values. Their text is made safe to print where it is made, so no caller has to. */
#ifndef KOMA_BASE_ERROR_H
#define KOMA_BASE_ERROR_H

#include <stdarg.h>

#include "core/koma.h"

#define PRINTF_LIKE(format_at, rest_at) __attribute__((format(printf, format_at, rest_at)))

/* Where a mistake is. `file` may be NULL, and the numbers 0. */
struct place {
    const char *file;
    uint32_t line, column;
};

/* Fill in `error`, unless it is NULL. Always false, so that a parser can return the call. */
bool error_set(koma_error *error, koma_status status, struct place place, const char *format, ...)
    PRINTF_LIKE(4, 5);
bool error_set_v(koma_error *error, koma_status status, struct place place, const char *format,
                 va_list arguments) PRINTF_LIKE(4, 0);
bool error_no_memory(koma_error *error);

/* Copies `text`, cut to fit at a character's boundary, with each control character and each byte
 * that is not UTF-8 spelt as \xNN. */
void printable_copy(char *to, size_t capacity, const char *text);

#endif
