#include "core/base/number.h"

#include <string.h>

#include "core/base/fixed.h"

/* Decimals past this denominator are far below one step, and would overflow. */
#define DENOMINATOR_MAX INT64_C(1000000000000)

enum {
    SHOWN_DENOMINATOR = 10000
};

static bool all_digits(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] < '0' || text[i] > '9')
            return false;
    return true;
}

enum number_status number_parse_unsigned(const char *text, size_t length, uint64_t *value)
{
    if (length == 0 || !all_digits(text, length))
        return NUMBER_MALFORMED;
    *value = 0;
    for (size_t i = 0; i < length; i++)
        if (__builtin_mul_overflow(*value, 10U, value) ||
            __builtin_add_overflow(*value, (uint64_t)(text[i] - '0'), value))
            return NUMBER_TOO_LARGE;
    return NUMBER_OK;
}

static int64_t scale_fraction(const char *digits, size_t length, int32_t scale)
{
    int64_t numerator = 0;
    int64_t denominator = 1;
    for (size_t i = 0; i < length && denominator < DENOMINATOR_MAX; i++, denominator *= 10)
        numerator = numerator * 10 + (digits[i] - '0');
    return divide_round(numerator * scale, denominator);
}

enum number_status number_parse_scaled(const char *text, size_t length, int32_t scale,
                                       int64_t *value)
{
    const char *end = text + length;
    const bool negative = length > 0 && *text == '-';
    text += negative || (length > 0 && *text == '+');

    const char *point = memchr(text, '.', (size_t)(end - text));
    const size_t whole_length = (size_t)((point ? point : end) - text);
    const size_t fraction_length = point ? (size_t)(end - point) - 1 : 0;
    const char *fraction = end - fraction_length;
    if (whole_length + fraction_length == 0 || !all_digits(fraction, fraction_length))
        return NUMBER_MALFORMED;

    uint64_t whole = 0;
    const enum number_status status =
        whole_length ? number_parse_unsigned(text, whole_length, &whole) : NUMBER_OK;
    if (status != NUMBER_OK)
        return status;
    if (whole >= (uint64_t)(INT64_MAX / KOMA_TILE))
        return NUMBER_TOO_LARGE;
    const int64_t size = (int64_t)whole * scale + scale_fraction(fraction, fraction_length, scale);
    *value = negative ? -size : size;
    return NUMBER_OK;
}

/* Not by printf, which would be most of the cost of a trace. */
char *number_write(int64_t value, bool fixed, char *end)
{
    const uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    uint64_t whole = fixed ? size / KOMA_UNIT : size;
    int64_t fraction =
        fixed ? divide_round((int64_t)(size % KOMA_UNIT) * SHOWN_DENOMINATOR, KOMA_UNIT) : 0;
    char *at = end;
    if (fraction) {
        for (int place = 1; place < SHOWN_DENOMINATOR; place *= 10, fraction /= 10)
            if (at < end || fraction % 10)
                *--at = (char)('0' + fraction % 10);
        *--at = '.';
    }
    do
        *--at = (char)('0' + whole % 10);
    while (whole /= 10);
    if (value < 0)
        *--at = '-';
    return at;
}

struct number_text number_format(int64_t value)
{
    struct number_text number;
    char *end = number.text + sizeof number.text - 1;
    *end = '\0';
    const char *start = number_write(value, true, end);
    memmove(number.text, start, (size_t)(end - start) + 1);
    return number;
}
