#include <string.h>

#include "core/base/nearest.h"
#include "core/base/number.h"
#include "core/base/table.h"
#include "core/base/words.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static koma_error error;
static struct report report;

static struct words words_in(const char *text)
{
    report = report_into(&error, 1);
    const struct line line = line_of(text, strlen(text), (struct place){"file", 1, 0});
    return words_of(&line, &report);
}

static const char *text_of(struct word word)
{
    return text_format("%.*s", (int)word.length, word.text);
}

TEST(lines_lose_their_mark_and_their_endings)
{
    const char text[] = "\xef\xbb\xbfone\r\n\ntwo";
    struct lines lines = lines_of(text, strlen(text), "file");
    const char *const expected[] = {"one", "", "two"};
    struct line line;
    for (uint32_t i = 0; i < LENGTH(expected); i++) {
        ck_assert(lines_next(&lines, &line));
        ck_assert_str_eq(text_of((struct word){line.text, line.length}), expected[i]);
        ck_assert_uint_eq(line.place.line, i + 1);
        ck_assert(line.has_newline == (i < 2));
    }
    ck_assert(!lines_next(&lines, &line));
}

TEST(columns_count_characters)
{
    struct words words = words_in("あい\tx");
    words_next(&words);
    ck_assert(!words_end(&words));
    ck_assert_uint_eq(error.column, 4);
}

TEST(quoted_text_keeps_spaces_curly_quotes_and_lone_backslashes)
{
    struct words words = words_in("\"a \\\"b\\\" \\\\ /\\ “c”\" next");
    struct word text;
    ck_assert(words_text(&words, "text", &text));
    char plain[64] = "";
    word_unescape(text, plain);
    ck_assert_str_eq(plain, "a \"b\" \\ /\\ “c”");
    ck_assert(words_accept(&words, "next") && words_done(&words));
}

static const struct {
    const char *text;
    enum number_status status;
    int64_t value;
} NUMBERS[] = {
    {"2", NUMBER_OK, 12000},
    {"+0.05", NUMBER_OK, 300},
    {"-.2", NUMBER_OK, -1200},
    {"3.", NUMBER_OK, 18000},
    {"0.00025", NUMBER_OK, 2},
    {"-0.00025", NUMBER_OK, -2},
    {"0.33333333333333333333333", NUMBER_OK, 2000},
    {"99999999999999999999", NUMBER_TOO_LARGE, 0},
    {"", NUMBER_MALFORMED, 0},
    {"-", NUMBER_MALFORMED, 0},
    {".", NUMBER_MALFORMED, 0},
    {"1,5", NUMBER_MALFORMED, 0},
    {"1.2.3", NUMBER_MALFORMED, 0},
    {"1e3", NUMBER_MALFORMED, 0},
};

TEST_EACH(decimals_are_exact_or_nearest, LENGTH(NUMBERS))
{
    int64_t value = 0;
    const char *text = NUMBERS[_i].text;
    ck_assert_int_eq(number_parse_scaled(text, strlen(text), KOMA_UNIT, &value),
                     NUMBERS[_i].status);
    ck_assert_int_eq(value, NUMBERS[_i].value);
}

TEST(every_step_prints_as_a_number_that_reads_back)
{
    for (int64_t step = -KOMA_UNIT; step <= KOMA_UNIT; step++) {
        const struct number_text number = number_format(step);
        int64_t value = 0;
        number_parse_scaled(number.text, strlen(number.text), KOMA_UNIT, &value);
        if (value != step)
            ck_abort_msg("%d prints as %s", (int)step, number.text);
    }
    ck_assert_str_eq(number_format(600000).text, "100");
    ck_assert_str_eq(number_format(-KOMA_UNIT / 2).text, "-0.5");
}

TEST(an_unsigned_number_fills_64_bits_and_no_more)
{
    uint64_t value = 0;
    ck_assert_int_eq(number_parse_unsigned("18446744073709551615", 20, &value), NUMBER_OK);
    ck_assert(value == UINT64_MAX);
    ck_assert_int_eq(number_parse_unsigned("18446744073709551616", 20, &value), NUMBER_TOO_LARGE);
}

static const char *const SUGGESTIONS[][2] = {
    {"kyes", "keys"}, {"KEYS", "keys"}, {"coin", "coins"}, {"lantren", "lantern"},
    {"key", "keys"},  {"hp", ""},       {"dragon", ""},
};

TEST_EACH(the_nearest_name_is_suggested_only_if_it_is_near, LENGTH(SUGGESTIONS))
{
    const char *const names[] = {"coins", "keys", "lantern", "x"};
    struct nearest nearest = nearest_to(SUGGESTIONS[_i][0], strlen(SUGGESTIONS[_i][0]));
    for (size_t i = 0; i < LENGTH(names); i++)
        nearest_offer(&nearest, names[i]);
    ck_assert_str_eq(nearest.best ? nearest.best : "", SUGGESTIONS[_i][1]);
}

TEST(a_report_keeps_the_earliest_lines_and_one_mistake_for_each)
{
    koma_error kept[3];
    report = report_into(kept, LENGTH(kept));
    const uint32_t lines[] = {9, 4, 7, 4, 2, 8};
    for (uint32_t i = 0; i < LENGTH(lines); i++)
        report_add(&report, KOMA_MALFORMED, (struct place){.line = lines[i]}, "%u", i);
    ck_assert_uint_eq(report.count, 3);
    ck_assert_str_eq(text_format("%s %s %s", kept[0].message, kept[1].message, kept[2].message),
                     "4 1 2");
}

TEST(a_table_yields_every_item_of_a_hash_and_no_other)
{
    struct table table = {0};
    for (uint32_t item = 0; item < 1000; item++)
        ck_assert(table_add(&table, item % 10 * 4096, item));
    struct table_search search = table_search(&table, 3 * 4096);
    uint32_t count = 0;
    for (const uint32_t *item; (item = table_next(&search)); count++)
        ck_assert_uint_eq(*item % 10, 3);
    ck_assert_uint_eq(count, 100);
    table_free(&table);
}
