#include "core/map/markup.h"

#include <string.h>
#include <utf8proc.h>

#include "core/base/number.h"

enum {
    /* The room that a text must leave for each of its values: that of any number. */
    VALUE_MAX_LETTERS = sizeof "-2147483647.9998" - 1,
    RUBY_MAX_BYTES = 256,
};

struct markup_reader {
    struct markup *markup;
    const struct words *words;
    struct word rest;
    struct parsed_text *parsed;
    bool has_codes;
    uint32_t bare; /* the letters that a ruby may cover: on this line, and under no other ruby */
};

static void skip(struct markup_reader *reader, size_t bytes)
{
    reader->rest.text += bytes;
    reader->rest.length -= bytes;
}

static bool starts_with(const struct markup_reader *reader, const char *pair)
{
    return reader->rest.length >= 2 && memcmp(reader->rest.text, pair, 2) == 0;
}

/* An empty word, to report a mistake at: within text, a curly quote or a wide space is
 * no cause of a mistake. */
static struct word spot(const char *start)
{
    return (struct word){start, 0};
}

static int32_t take_character(struct markup_reader *reader)
{
    const int32_t code = word_take_character(&reader->rest);
    return code >= 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC ? code : ' ';
}

static bool add(struct markup_reader *reader, struct mark mark)
{
    return report_allocated(reader->words->report, ARRAY_PUSH(&reader->markup->marks, mark));
}

static bool add_character(struct markup_reader *reader, int32_t code)
{
    reader->bare = code == '\n' ? 0 : reader->bare + 1;
    return add(reader, (struct mark){.kind = MARK_CHARACTER, .content = (uint32_t)code});
}

static bool read_value(struct markup_reader *reader)
{
    const struct word brace = spot(reader->rest.text);
    struct parsed_text *parsed = reader->parsed;
    if (parsed->value_count == TEXT_MAX_VALUES)
        return words_fail(reader->words, brace, "a text may show at most %d values",
                          TEXT_MAX_VALUES);
    skip(reader, 1);
    if (!word_split(&reader->rest, '}', &parsed->values[parsed->value_count++]))
        return words_fail(reader->words, brace, "this { has no }; write {{ for a plain one");
    reader->bare++;
    return add(reader, (struct mark){.kind = MARK_VALUE});
}

static bool read_ruby(struct markup_reader *reader, struct word at)
{
    struct word ruby;
    struct word count;
    uint64_t over = 0;
    if (!word_split(&reader->rest, ']', &ruby) || !word_split(&ruby, ',', &count) ||
        number_parse_unsigned(count.text, count.length, &over) != NUMBER_OK || over == 0 ||
        ruby.length == 0)
        return words_fail(
            reader->words, at,
            "ruby is written #[COUNT,TEXT], after the COUNT characters it stands over");
    if (over > reader->bare)
        return words_fail(reader->words, at,
                          "this ruby is for %.*s characters, but its line has only %u before it "
                          "without ruby",
                          WORD_ARGS(count), reader->bare);
    if (ruby.length > RUBY_MAX_BYTES)
        return words_fail(reader->words, at, "a ruby may have at most %d bytes", RUBY_MAX_BYTES);

    reader->bare = 0;
    struct mark mark = {.kind = MARK_RUBY, .ruby_over = (uint16_t)over};
    return report_allocated(reader->words->report,
                            markup_add_string(reader->markup, ruby, &mark.content)) &&
           add(reader, mark);
}

static bool read_code(struct markup_reader *reader)
{
    static const char CODES[] = {
        [MARK_RED] = 'r',     [MARK_BASE_COLOR] = 'b',  [MARK_LARGER] = '<',
        [MARK_SMALLER] = '>', [MARK_NORMAL_SIZE] = '=', [MARK_RAISE] = '^',
        [MARK_LOWER] = 'v',   [MARK_PAUSE] = '.',
    };
    const struct word at = spot(reader->rest.text);
    skip(reader, 1);
    const int32_t code = reader->rest.length > 0 ? take_character(reader) : ' ';
    if (code == 'n')
        return add_character(reader, '\n');
    if (code == '[')
        return read_ruby(reader, at);
    for (size_t kind = MARK_RED; kind < LENGTH(CODES); kind++)
        if (code == CODES[kind])
            return add(reader, (struct mark){.kind = (uint8_t)kind});
    return words_fail(reader->words, at,
                      "unknown markup '%.*s'; the codes are #n #r #b #< #> #= #^ #v #. #[ and, for "
                      "a plain #, ##",
                      (int)(reader->rest.text - at.text), at.text);
}

static bool read_mark(struct markup_reader *reader)
{
    static const char *const ESCAPES[] = {"##", "{{", "}}", "\\\"", "\\\\"};
    for (size_t i = !reader->has_codes; i < LENGTH(ESCAPES); i++) {
        if (starts_with(reader, ESCAPES[i])) {
            skip(reader, 2);
            return add_character(reader, ESCAPES[i][1]);
        }
    }
    if (*reader->rest.text == '#' && reader->has_codes)
        return read_code(reader);
    if (*reader->rest.text == '{')
        return read_value(reader);
    return add_character(reader, take_character(reader));
}

bool markup_parse(struct markup *markup, const struct words *words, struct word text,
                  bool has_codes, struct parsed_text *parsed)
{
    *parsed = (struct parsed_text){.marks.first = markup->marks.count};
    struct markup_reader reader = {
        .markup = markup, .words = words, .rest = text, .parsed = parsed, .has_codes = has_codes};
    while (reader.rest.length > 0) {
        if (!read_mark(&reader))
            return false;
        parsed->marks.count++;
        if (parsed->marks.count + parsed->value_count * (VALUE_MAX_LETTERS - 1) > TEXT_MAX_LETTERS)
            return words_fail(
                words, spot(text.text),
                "a text may have at most %d characters and codes; split it into pages",
                TEXT_MAX_LETTERS);
    }
    return true;
}

bool markup_add_string(struct markup *markup, struct word text, uint32_t *offset)
{
    *offset = markup->strings.count;
    if (!ARRAY_RESERVE(&markup->strings, *offset + text.length + 1))
        return false;
    markup->strings.count += (uint32_t)word_unescape(text, markup->strings.at + *offset);
    markup->strings.at[markup->strings.count++] = '\0';
    return true;
}

struct letter_writer {
    struct letter *letters;
    uint32_t count;
    uint32_t bare;     /* the last letters that a ruby may cover */
    uint8_t values;    /* written so far */
    struct letter pen; /* how the next letter looks */
};

static void write_letter(struct letter_writer *writer, int32_t code)
{
    writer->pen.code = code;
    writer->letters[writer->count++] = writer->pen;
    writer->pen.pause_ticks = 0;
    writer->bare = code == '\n' ? 0 : writer->bare + 1;
}

static void write_value(struct letter_writer *writer, const struct spelt_values *values)
{
    const uint32_t first = writer->values > 0 ? values->ends[writer->values - 1] : 0;
    const uint32_t end = values->ends[writer->values];
    writer->pen.value = ++writer->values;
    for (uint32_t i = first; i < end; i++)
        write_letter(writer, value_int32(values->symbols[i]));
    writer->pen.value = 0;
}

/* An empty value may have left it fewer letters than it was written for. */
static void write_ruby(struct letter_writer *writer, struct mark mark)
{
    const uint16_t over = (uint16_t)min32(mark.ruby_over, (int32_t)writer->bare);
    writer->bare = 0;
    if (over > 0) {
        writer->letters[writer->count - over].ruby = mark.content;
        writer->letters[writer->count - over].ruby_over = over;
    }
}

/* TEXT_MAX_LETTERS keeps these sums within their 16 bits. */
static void change_pen(struct letter *pen, enum mark_kind kind)
{
    if (kind == MARK_RED || kind == MARK_BASE_COLOR)
        pen->red = kind == MARK_RED;
    else if (kind == MARK_LARGER)
        pen->size++;
    else if (kind == MARK_SMALLER)
        pen->size--;
    else if (kind == MARK_NORMAL_SIZE)
        pen->size = 0;
    else if (kind == MARK_RAISE)
        pen->rise++;
    else if (kind == MARK_LOWER)
        pen->rise--;
    else
        pen->pause_ticks += MARKUP_PAUSE_TICKS;
}

uint32_t markup_letters(const struct markup *markup, struct span marks,
                        const struct spelt_values *values, bool *red, struct letter *letters)
{
    struct letter_writer writer = {.letters = letters, .pen.red = *red};
    for (uint32_t i = 0; i < marks.count; i++) {
        const struct mark mark = markup->marks.at[marks.first + i];
        if (mark.kind == MARK_CHARACTER) {
            write_letter(&writer, (int32_t)mark.content);
        } else if (mark.kind == MARK_VALUE) {
            write_value(&writer, values);
        } else if (mark.kind == MARK_RUBY) {
            write_ruby(&writer, mark);
        } else {
            change_pen(&writer.pen, mark.kind);
        }
    }
    *red = writer.pen.red;
    return writer.count;
}

void markup_free(struct markup *markup)
{
    ARRAY_FREE(&markup->marks);
    ARRAY_FREE(&markup->strings);
}
