/* Decimal numbers, read and written with no floating point and no locale. */
#ifndef KOMA_BASE_NUMBER_H
#define KOMA_BASE_NUMBER_H

#include "core/koma.h"

enum number_status {
    NUMBER_OK,
    NUMBER_MALFORMED,
    NUMBER_TOO_LARGE,
};

/* Digits only. */
enum number_status number_parse_unsigned(const char *text, size_t length, uint64_t *value);

/* A number with an optional sign and fraction, times `scale`, which is at most KOMA_TILE. Halves
 * round away from zero. */
enum number_status number_parse_scaled(const char *text, size_t length, int32_t scale,
                                       int64_t *value);

struct number_text {
    char text[sizeof "-9223372036854775808.0000"];
};

/* `value` / KOMA_UNIT, to at most four decimals: enough to read back as the same value. */
struct number_text number_format(int64_t value);

/* Writes a whole number, or a `fixed` one as above, into the room of a number_text. Adds no
 * terminator. Returns where it ends. */
char *number_write(int64_t value, bool fixed, char *at);

#endif
