#include "core/map/markup.h"

#include "core/base/buffer.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

struct shown {
    koma_error error;
    char spelt[256];
    uint32_t count;
};

static void spell(struct buffer *out, const struct markup *markup, const struct letter *letter)
{
    buffer_format(out, letter->code < 0x80 ? "%c" : "<%x>", letter->code);
    if (letter->red)
        buffer_text(out, "(red)");
    if (letter->size)
        buffer_format(out, "(size %d)", letter->size);
    if (letter->rise)
        buffer_format(out, "(rise %d)", letter->rise);
    if (letter->pause_ticks)
        buffer_format(out, "(after %d)", letter->pause_ticks);
    if (letter->ruby_over)
        buffer_format(out, "(%s over %d)", markup->strings.at + letter->ruby, letter->ruby_over);
}

/* Its values are -12.5 and then zeros. */
static struct shown show(const char *text)
{
    struct value symbols[4 + TEXT_MAX_VALUES];
    struct spelt_values values = {.symbols = symbols};
    for (uint32_t i = 0; i < LENGTH(symbols); i++)
        symbols[i] = symbol_value(i < 5 ? "-12.5"[i] : '0');
    for (uint32_t i = 0; i < TEXT_MAX_VALUES; i++)
        values.ends[i] = 5 + i;
    static struct letter letters[TEXT_MAX_LETTERS];
    struct shown shown = {0};
    struct report report = report_into(&shown.error, 1);
    const struct line line = line_of(text, strlen(text), (struct place){"test", 2, 0});
    const struct words words = words_of(&line, &report);
    struct markup markup = {0};
    struct parsed_text parsed;
    struct buffer out = {0};
    bool red = false;
    if (markup_parse(&markup, &words, (struct word){text, strlen(text)}, true, &parsed))
        shown.count = markup_letters(&markup, parsed.marks, &values, &red, letters);
    ck_assert_uint_le(shown.count, parsed.marks.count + 4);
    for (uint32_t i = 0; i < shown.count && i < 32; i++)
        spell(&out, &markup, &letters[i]);
    array_copy(shown.spelt, out.bytes.at, out.bytes.count);
    buffer_free(&out);
    markup_free(&markup);
    return shown;
}

static const char *const MEANINGS[][2] = {
    {"a#nb", "a\nb"},
    {"a#rb#bc", "ab(red)c"},
    {"#<a#<b#=c#>d#>e#<f", "a(size 1)b(size 2)cd(size -1)e(size -2)f(size -1)"},
    {"#^a#^b#v#v#vc", "a(rise 1)b(rise 2)c(rise -1)"},
    {"a#.b#.#.cd", "ab(after 12)c(after 24)d"},
    {"a漢字#[2,かんじ]b", "a<6f22>(かんじ over 2)<5b57>b"},
    {"a#[1,x]b#r#[1,y, #z]", "a(x over 1)b(y, #z over 1)"},
    {"##n", "#n"},
    {"{{a}} }", "{a} }"},
    {"\\\"a\\\\\\n\tb", "\"a\\\\n b"},
    {"{x}#r{y}.", "-12.50(red).(red)"},
    {"{x}#[1,r]", "-12.5(r over 1)"},
};

TEST_EACH(each_code_has_its_meaning, LENGTH(MEANINGS))
{
    const struct shown shown = show(MEANINGS[_i][0]);
    ck_assert_str_eq(shown.error.message, "");
    ck_assert_str_eq(shown.spelt, MEANINGS[_i][1]);
}

static const struct {
    const char *text;
    uint32_t column;
    const char *cause;
} MISTAKES[] = {
    {"あ#x", 2, "unknown markup '#x'"},
    {"No. #1", 5, "for a plain #, ##"},
    {"a#", 2, "unknown markup '#'"},
    {"“a” #あ", 5, "unknown markup '#あ'"},
    {"a#[1,b", 2, "#[COUNT,TEXT]"},
    {"a#[b]", 2, "#[COUNT,TEXT]"},
    {"a#[0,b]", 2, "#[COUNT,TEXT]"},
    {"a#[1,]", 2, "#[COUNT,TEXT]"},
    {"a#[2,b]", 2, "has only 1"},
    {"a#nb#[2,c]", 5, "has only 1"},
    {"a#[1,x]b#[2,y]", 9, "has only 1"},
    {"a#[65537,b]", 2, "has only 1"},
    {"a {b", 3, "write {{"},
};

TEST_EACH(bad_markup_is_refused_at_its_column, LENGTH(MISTAKES))
{
    const struct shown shown = show(MISTAKES[_i].text);
    ASSERT_HAS(shown.error.message, MISTAKES[_i].cause);
    ck_assert_uint_eq(shown.error.column, MISTAKES[_i].column);
}

static struct shown show_repeated(const char *piece, int times)
{
    struct buffer text = {0};
    for (int i = 0; i < times; i++)
        buffer_text(&text, piece);
    buffer_add(&text, "", 1);
    const struct shown shown = show(text.bytes.at);
    buffer_free(&text);
    return shown;
}

TEST(a_text_is_whole_up_to_its_limits_and_refused_past_them)
{
    ck_assert_uint_eq(show_repeated("漢", 4096).count, 4096);
    struct shown shown = show_repeated("漢", 4097);
    ASSERT_HAS(shown.error.message, "at most 4096");
    ck_assert_uint_eq(show_repeated("{x}", 32).count, 5 + 31);
    shown = show_repeated("{x}", 33);
    ASSERT_HAS(shown.error.message, "at most 32 values");
}
