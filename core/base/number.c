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

/* Of a number below 10,000, with leading zeros. */
static inline void write_four_digits(uint32_t number, char *at)
{
#define WITH_UNITS(tens)                                                                  \
#tens "0" #tens "1" #tens "2" #tens "3" #tens "4" #tens "5" #tens "6" #tens "7" #tens \
          "8" #tens "9"
    static const char PAIRS[] = WITH_UNITS(0) WITH_UNITS(1) WITH_UNITS(2) WITH_UNITS(3)
        WITH_UNITS(4) WITH_UNITS(5) WITH_UNITS(6) WITH_UNITS(7) WITH_UNITS(8) WITH_UNITS(9);
#undef WITH_UNITS
    memcpy(at, PAIRS + (size_t)(number / 100) * 2, 2);
    memcpy(at + 2, PAIRS + (size_t)(number % 100) * 2, 2);
}

/* It may spoil three bytes past the end that it returns. */
static inline char *write_whole(uint64_t whole, char *at)
{
    static const uint32_t TO_THE_LEFT[] = {1000, 100, 10, 1};
    if (whole >= 10000) {
        at = number_write((int64_t)(whole / 10000), false, at);
        write_four_digits((uint32_t)(whole % 10000), at);
        return at + 4;
    }
    const int last = (whole >= 10) + (whole >= 100) + (whole >= 1000);
    write_four_digits((uint32_t)whole * TO_THE_LEFT[last], at);
    return at + last + 1;
}

/* This is most of the cost of a trace. So it uses no printf, and no loop over digits, whose length
 * a processor cannot foresee. */
char *number_write(int64_t value, bool fixed, char *at)
{
    if (value == 0) {
        *at = '0';
        return at + 1;
    }
    const uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    *at = '-';
    at = write_whole(fixed ? size / KOMA_UNIT : size, at + (value < 0));
    if (!fixed || size % KOMA_UNIT == 0)
        return at;
    const int64_t rest = (int64_t)(size % KOMA_UNIT);
    at[0] = '.';
    write_four_digits((uint32_t)divide_round(rest * SHOWN_DENOMINATOR, KOMA_UNIT), at + 1);
    const int one_zero = at[4] == '0';
    const int two_zeros = one_zero & (at[3] == '0');
    const int three_zeros = two_zeros & (at[2] == '0');
    return at + 5 - one_zero - two_zeros - three_zeros;
}

struct number_text number_format(int64_t value)
{
    struct number_text number;
    *number_write(value, true, number.text) = '\0';
    return number;
}
