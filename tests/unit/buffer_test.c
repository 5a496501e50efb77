#include "core/base/buffer.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/base/number.h"
#include "tests/support/test.h"

static void assert_holds(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, "", 1);
    ck_assert_str_eq(buffer->bytes.at, text);
    buffer_free(buffer);
}

TEST(numbers_are_written_whole_or_to_four_decimals)
{
    struct buffer buffer = {0};
    static const koma_fixed VALUES[] = {0, 300, -3000, 1, -1, 648000, INT32_MIN};
    for (size_t i = 0; i < LENGTH(VALUES); i++) {
        buffer_fixed(&buffer, VALUES[i]);
        buffer_text(&buffer, " ");
    }
    buffer_integer(&buffer, INT64_MIN);
    assert_holds(&buffer, "0 0.05 -0.5 0.0002 -0.0002 108 -357913.9413 -9223372036854775808");
}

TEST(whole_numbers_of_every_length_are_as_printf_has_them)
{
    for (int64_t power = 1; power <= INT64_MAX / 10; power *= 10)
        for (int64_t value = power - 1; value <= power + 1; value++) {
            struct buffer buffer = {0};
            char expected[sizeof(struct number_text)];
            snprintf(expected, sizeof expected, "%" PRId64, value);
            buffer_integer(&buffer, value);
            assert_holds(&buffer, expected);
        }
}

TEST(every_fraction_reads_back_as_itself)
{
    struct buffer buffer = {0};
    koma_fixed value = -KOMA_UNIT;
    for (int64_t read = value; value <= KOMA_UNIT; value++) {
        buffer_clear(&buffer);
        buffer_fixed(&buffer, value);
        if (number_parse_scaled(buffer.bytes.at, buffer.bytes.count, KOMA_UNIT, &read) !=
                NUMBER_OK ||
            read != value)
            break;
    }
    ck_assert_int_eq(value, KOMA_UNIT + 1);
    buffer_free(&buffer);
}

TEST(json_strings_hold_no_control_character_and_no_stray_byte)
{
    struct buffer buffer = {0};
    static const char TEXT[] = "a\"\\\n\t\x1b\x7f\xc2\x9b\xe2\x80\xa8鍵\xff\xe9";
    buffer_json(&buffer, TEXT, sizeof TEXT - 1);
    assert_holds(&buffer, "\"a\\\"\\\\\\n\\u0009\\u001b\\u007f\\u009b\\u2028鍵\\ufffd\\ufffd\"");
}
