#include "core/base/words.h"

#include <inttypes.h>
#include <string.h>
#include <utf8proc.h>

#include "core/base/array.h"
#include "core/base/nearest.h"
#include "core/base/number.h"

enum {
    FULL_WIDTH_FIRST = 0xff01,
    FULL_WIDTH_LAST = 0xff5e,
};

bool words_done(struct words *words)
{
    const char *end = line_end(&words->line);
    while (words->at < end && is_blank(*words->at))
        words->at++;
    return words->at == end;
}

/* Whether a word that starts at `at` is " ". */
static bool is_quoted_space(const char *at, const char *end)
{
    return end - at >= 3 && memcmp(at, "\" \"", 3) == 0 && (at + 3 == end || is_blank(at[3]));
}

struct word words_next(struct words *words)
{
    words_done(words);
    const char *start = words->at;
    const char *stop = start;
    const char *end = line_end(&words->line);
    while (stop < end && !is_blank(*stop))
        stop++;
    if (stop > start && stop[-1] == '"' && (stop - 1 == start || stop[-2] == '=') &&
        is_quoted_space(stop - 1, end))
        stop += 2;
    words->at = stop;
    return (struct word){start, (size_t)(stop - start)};
}

struct word words_next_value(struct words *words)
{
    words_done(words);
    const char *start = words->at;
    const char *end = line_end(&words->line);
    bool quoted = false;
    for (int32_t depth = 0; words->at < end; words->at++) {
        const char byte = *words->at;
        if (byte == '\\' && words->at + 1 < end)
            words->at++;
        else if (byte == '"')
            quoted = !quoted;
        else if (!quoted && depth <= 0 && (byte == ' ' || byte == '\t'))
            break;
        else if (!quoted)
            depth += (byte == '(' || byte == '[') - (byte == ')' || byte == ']');
    }
    return (struct word){start, (size_t)(words->at - start)};
}

struct word words_rest(struct words *words)
{
    words_done(words);
    const struct word rest = {words->at, (size_t)(line_end(&words->line) - words->at)};
    words->at += rest.length;
    return word_trimmed(rest);
}

bool words_accept(struct words *words, const char *keyword)
{
    const char *before = words->at;
    if (word_is(words_next(words), keyword))
        return true;
    words->at = before;
    return false;
}

/* The closing quote of the text that starts at `at`, or else `end`. */
static const char *text_end(const char *at, const char *end)
{
    while (at < end && *at != '"')
        at += 1 + is_escape(at, end);
    return at;
}

static bool follows(const char *at, const struct line *line, const char *keyword)
{
    const size_t length = strlen(keyword);
    return (size_t)(at - line->text) >= length &&
           word_is((struct word){at - length, length}, keyword);
}

/* A quote that opens no text, as in `tile "`, `floor="` and `|"|`. `argument` is where the line has
 * a symbol by itself, or NULL. */
static bool is_symbol(const char *quote, const struct line *line, const char *argument)
{
    const char *end = line_end(line);
    if (follows(quote, line, "|"))
        return true;
    return (quote + 1 == end || is_blank(quote[1])) && !is_quoted_space(quote, end) &&
           (quote == argument || follows(quote, line, "symbol=") ||
            follows(quote, line, "floor=") || follows(quote, line, "key="));
}

static const char *find_comment(const struct line *line)
{
    struct words words = {.line = *line, .at = line->text};
    const char *end = line_end(line);
    const struct word keyword = words_next(&words);
    const char *second = words_done(&words) ? end : words.at;
    const char *argument = word_is(keyword, "tile") || word_is(keyword, "ink") ? second : NULL;
    /* A path needs no quotes, and may hold both quotes and slashes. */
    const bool is_path =
        (word_is(keyword, "map") || word_is(keyword, "embed")) && second < end && *second != '"';
    for (const char *at = is_path ? second + 1 : keyword.text; end - at >= 2;) {
        if (at[0] == '/' && at[1] == '/' && (!is_path || is_blank(at[-1])))
            return at;
        if (*at == '"' && !is_path && !is_symbol(at, line, argument))
            at = text_end(at + 1, end);
        at += at < end;
    }
    return end;
}

struct words words_of(const struct line *line, struct report *report)
{
    struct words words = {.line = *line, .at = line->text, .report = report};
    if (memchr(line->text, '/', line->length) && line_has_content(line) && !line_row(line))
        words.line.length = (size_t)(find_comment(line) - line->text);
    return words;
}

/* What word processors and input methods put in place of the character that was meant. */
static const char *lookalike_cause(int32_t code)
{
    if (code >= 0x2018 && code <= 0x201f)
        return "a curly quote; text stands in straight double quotes (\")";
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212)
        return "a typographic dash; use a plain -";
    if (code >= FULL_WIDTH_FIRST && code <= FULL_WIDTH_LAST)
        return "a full-width character; use its ASCII form";
    if (code > ' ' && utf8proc_category(code) == UTF8PROC_CATEGORY_ZS)
        return "a no-break or full-width space; use a plain space";
    if (code > ' ' && utf8proc_category(code) == UTF8PROC_CATEGORY_CF)
        return "an invisible character; remove it";
    return NULL;
}

/* Reports the cause, if the word shows one that its author cannot easily see. */
static bool has_hidden_cause(const struct words *words, struct word word)
{
    /* Within quotes, any character is as good as another. */
    while (word.length > 0 && *word.text != '"') {
        const char *at = word.text;
        const int32_t code = word_take_character(&word);
        const char *cause = lookalike_cause(code);
        if (cause)
            return !report_add(words->report, KOMA_MALFORMED, line_place(&words->line, at),
                               "U+%04X is %s", (unsigned)code, cause);
    }
    return false;
}

bool words_fail(const struct words *words, struct word word, const char *format, ...)
{
    if (has_hidden_cause(words, word))
        return false;
    va_list arguments;
    va_start(arguments, format);
    report_add_v(words->report, KOMA_MALFORMED, line_place(&words->line, word.text), format,
                 arguments);
    va_end(arguments);
    return false;
}

static bool missing(const struct words *words, struct word word, const char *what)
{
    return words_fail(words, word, "the %s is missing", what);
}

bool words_unknown(const struct words *words, struct word word, const char *what,
                   const char *suggestion)
{
    if (word.length == 0)
        return missing(words, word, what);
    if (suggestion)
        return words_fail(words, word, "unknown %s '%.*s'; did you mean '%s'?", what,
                          WORD_ARGS(word), suggestion);
    return words_fail(words, word, "unknown %s '%.*s'", what, WORD_ARGS(word));
}

bool words_end(struct words *words)
{
    const struct word extra = words_next(words);
    return extra.length == 0 ||
           words_fail(words, extra, "expected the end of the line, not '%.*s'", WORD_ARGS(extra));
}

static bool unclosed_text(const struct words *words, struct word text)
{
    for (struct word rest = text; rest.length > 0;) {
        const char *at = rest.text;
        if (word_take_character(&rest) == 0x201d)
            return words_fail(words, (struct word){at, (size_t)(rest.text - at)}, "curly quote");
    }
    return words_fail(words, (struct word){text.text - 1, 1}, "this text has no closing quote");
}

bool words_text(struct words *words, const char *what, struct word *text)
{
    if (words_done(words))
        return missing(words, words_next(words), what);
    if (*words->at != '"')
        return words_fail(words, words_next(words), "the %s must stand in double quotes", what);

    const char *end = line_end(&words->line);
    const char *start = words->at + 1;
    const char *at = text_end(start, end);
    *text = (struct word){start, (size_t)(at - start)};
    words->at = at + (at < end);
    return at < end || unclosed_text(words, *text);
}

bool words_keyword(const struct words *words, struct word word, const char *what,
                   const char *const *keywords, uint32_t count, uint32_t *index)
{
    *index = word_find(word, keywords, count);
    if (*index != NONE)
        return true;
    struct nearest nearest = nearest_to(word.text, word.length);
    for (uint32_t i = 0; i < count; i++)
        nearest_offer(&nearest, keywords[i]);
    return words_unknown(words, word, what, nearest.best);
}

bool words_name(const struct words *words, struct word word, const char *what)
{
    if (word.length == 0)
        return words_fail(words, word, "the %s needs a name", what);
    if (word.length > NAME_MAX_BYTES)
        return words_fail(words, word, "a name may have at most %d bytes, and this has %zu",
                          NAME_MAX_BYTES, word.length);
    return word_compound_length(word) == word.length ||
           words_fail(words, word,
                      "'%.*s' cannot name the %s: start with a letter, and go on with letters, "
                      "digits, _ and -",
                      WORD_ARGS(word), what);
}

static bool not_a(const struct words *words, struct word word, const char *what, const char *kind)
{
    if (word.length == 0)
        return missing(words, word, what);
    return words_fail(words, word, "the %s must be a %s, not '%.*s'", what, kind, WORD_ARGS(word));
}

bool words_unsigned(const struct words *words, struct word word, const char *what, uint64_t *value)
{
    return number_parse_unsigned(word.text, word.length, value) == NUMBER_OK ||
           not_a(words, word, what, "whole number from 0 to 18446744073709551615");
}

bool words_digits(const struct words *words, struct word word, struct number_text *storage,
                  struct word *digits)
{
    *digits = word;
    if (!words->numbers.find || word_name_length(word) == 0 ||
        !words->numbers.find(words->numbers.owner, word, storage))
        return true;
    *digits = word_of(storage->text);
    return digits->length > 0 ||
           words_fail(words, word,
                      "here '%.*s' must be a constant that is a plain number, such as 2.5",
                      WORD_ARGS(word));
}

bool words_integer(const struct words *words, struct word word, const char *what, int32_t low,
                   int32_t high, int32_t *value)
{
    int64_t number = 0;
    struct number_text storage;
    struct word digits;
    if (!words_digits(words, word, &storage, &digits))
        return false;
    const enum number_status status = number_parse_scaled(digits.text, digits.length, 1, &number);
    if (status == NUMBER_MALFORMED || memchr(digits.text, '.', digits.length))
        return not_a(words, word, what, "whole number");
    if (status == NUMBER_TOO_LARGE || number < low || number > high)
        return words_fail(words, word, "the %s must be from %" PRId32 " to %" PRId32 ", not %.*s",
                          what, low, high, WORD_ARGS(word));
    *value = (int32_t)number;
    return true;
}

bool words_fixed(const struct words *words, struct word word, const char *what, koma_fixed low,
                 koma_fixed high, koma_fixed *value)
{
    int64_t number = 0;
    struct number_text storage;
    struct word digits;
    if (!words_digits(words, word, &storage, &digits))
        return false;
    const enum number_status status =
        number_parse_scaled(digits.text, digits.length, KOMA_UNIT, &number);
    if (status == NUMBER_MALFORMED)
        return not_a(words, word, what, "number");
    if (status == NUMBER_TOO_LARGE || number < low || number > high)
        return words_fail(words, word, "the %s must be from %s to %s, not %.*s", what,
                          number_format(low).text, number_format(high).text, WORD_ARGS(word));
    *value = (koma_fixed)number;
    return true;
}

static bool is_wide_encoding(const struct line *line)
{
    return line->length >= 2 &&
           (memcmp(line->text, "\xff\xfe", 2) == 0 || memcmp(line->text, "\xfe\xff", 2) == 0 ||
            line->text[0] == '\0' || line->text[1] == '\0');
}

bool words_header(struct words *words, const char *format, uint32_t version)
{
    const struct place place = words->line.place;
    const struct word first = words_next(words);
    const size_t length = strlen(format);
    if (first.length < length || !word_is((struct word){first.text, length}, format))
        return report_add(
            words->report, KOMA_MALFORMED, place, "the file does not begin with '%s %u'%s", format,
            version, is_wide_encoding(&words->line) ? "; if it is UTF-16, save it as UTF-8" : "");
    if (!line_check(&words->line, words->report))
        return false;
    if (first.length > length)
        return words_unknown(words, first, "format", format);

    const struct word number = words_next(words);
    int32_t given = 0;
    if (!words_integer(words, number, "format version", 1, INT32_MAX, &given))
        return false;
    if ((uint32_t)given > version)
        return words_fail(words, number,
                          "the file has format version %" PRId32
                          ", and this koma reads only up to version %u; a newer koma is needed",
                          given, version);
    return words_end(words);
}
