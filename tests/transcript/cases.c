#include "tests/transcript/cases.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/transcript/transcript.h"

const char *text_in(struct buffer *buffer)
{
    buffer_add(buffer, "", 1);
    if (buffer->failed)
        abort();
    buffer->bytes.count--;
    return buffer->bytes.at;
}

const char *text_spliced(struct buffer *storage, const char *text, struct word part,
                         const char *replacement)
{
    buffer_clear(storage);
    buffer_add(storage, text, (size_t)(part.text - text));
    buffer_text(storage, replacement);
    buffer_text(storage, part.text + part.length);
    return text_in(storage);
}

uint32_t stream_of(struct word text)
{
    return (uint32_t)XXH3_64bits(text.text, text.length);
}

void note_case(struct word text)
{
    char line[1000];
    size_t length = 0;
    for (size_t i = 0; i < text.length && length + sizeof " ; " < sizeof line; i++) {
        if (text.text[i] == '\n')
            length += (size_t)sprintf(line + length, " ; ");
        else
            line[length++] = text.text[i];
    }
    note("> %.*s", (int)length, line);
}

/* ---- Damage ---- */

static bool is_in_name(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (byte & 0x80);
}

struct word next_token(struct word *rest)
{
    const char *end = rest->text + rest->length;
    const char *start = rest->text;
    while (start < end && isspace((unsigned char)*start))
        start++;
    const char *stop = start + (start < end);
    while (stop < end && is_in_name(*start) && is_in_name(*stop))
        stop++;
    *rest = (struct word){stop, (size_t)(end - stop)};
    return (struct word){start, (size_t)(stop - start)};
}

static void run_damaged(const struct case_runner *runner, const char *text, struct word part,
                        struct word removed, const char *added)
{
    struct buffer storage = {0};
    const char *damaged = text_spliced(&storage, text, removed, added);
    note_case(
        (struct word){damaged + (part.text - text), part.length - removed.length + strlen(added)});
    runner->run((struct variant){damaged, true}, runner->context);
    buffer_free(&storage);
}

void damage_token(const struct case_runner *runner, const char *text, struct word part,
                  struct word token)
{
    uint32_t random = stream_of(part) + (uint32_t)(token.text - part.text);
    const size_t rest_of_line = strcspn(token.text, "\n");
    char changed[100];
    run_damaged(runner, text, part, token, "");
    for (uint32_t i = 0; i < runner->replacements; i++)
        run_damaged(runner, text, part, token, any_of(runner->wrong_words, &random));
    if (rest_of_line > token.length && token.text + rest_of_line <= part.text + part.length)
        run_damaged(runner, text, part, (struct word){token.text, rest_of_line}, "");
    if (isdigit((unsigned char)*token.text))
        snprintf(changed, sizeof changed, "%lld", strtoll(token.text, NULL, 10) % (1LL << 40) + 1);
    else
        snprintf(changed, sizeof changed, "%.*s%c", (int)token.length, token.text,
                 is_in_name(*token.text) ? 'z' : *token.text);
    run_damaged(runner, text, part, token, changed);
}

/* ---- Files of cases ---- */

/* Adds `text` with its line breaks and repeats written out. `round` is what `$` stands for. */
static void expand(struct buffer *out, struct word text, long round)
{
    for (const char *at = text.text, *end = at + text.length; at < end;) {
        if (end - at >= 3 && memcmp(at, " ; ", 3) == 0) {
            buffer_text(out, "\n");
            at += 3;
        } else if (at[0] == '<' && at[1] == '<') {
            char *colon = NULL;
            const long rounds = strtol(at + 2, &colon, 10);
            const char *close = strstr(colon, ">>");
            for (long i = 0; i < rounds; i++)
                expand(out, (struct word){colon + 1, (size_t)(close - colon - 1)}, i);
            at = close + 2;
        } else if (*at == '$' && round >= 0) {
            buffer_integer(out, round);
            at++;
        } else {
            buffer_add(out, at++, 1);
        }
    }
}

struct case_section {
    const struct case_runner *runner;
    struct word before, after; /* each of its cases */
    bool is_damaged;
};

static void run_case(const struct case_section *section, struct word line)
{
    struct buffer whole = {0};
    expand(&whole, section->before, -1);
    const uint32_t start = whole.bytes.count;
    expand(&whole, line, -1);
    const uint32_t length = whole.bytes.count - start;
    expand(&whole, section->after, -1);

    const char *text = text_in(&whole);
    const struct word part = {text + start, length};
    note_case(line);
    section->runner->run((struct variant){text, false}, section->runner->context);
    for (struct word rest = part, token; section->is_damaged && (token = next_token(&rest)).length;)
        damage_token(section->runner, text, part, token);
    buffer_free(&whole);
}

static void run_with_values(const struct case_section *section, const char *line)
{
    const struct word_list values = section->runner->values;
    uint64_t combinations = 1;
    for (uint32_t holes = text_count(line, "@@"); holes > 0; holes--)
        combinations *= values.count;
    const bool is_sample = combinations > 1 && combinations > section->runner->most_combinations;
    uint32_t random = stream_of(word_of(line));
    struct buffer filled = {0};
    for (uint32_t i = 0; i < (is_sample ? section->runner->most_combinations : combinations); i++) {
        uint32_t digits = is_sample ? random_next(&random) : i;
        const char *rest = line;
        buffer_clear(&filled);
        for (const char *hole; (hole = strstr(rest, "@@")); rest = hole + 2) {
            buffer_add(&filled, rest, (size_t)(hole - rest));
            buffer_text(&filled, values.at[digits % values.count]);
            digits /= values.count;
        }
        buffer_text(&filled, rest);
        run_case(section, word_of(text_in(&filled)));
    }
    buffer_free(&filled);
}

static struct case_section begin_section(const char *title, const struct case_runner *runner)
{
    const char *colon = strstr(title, ": ");
    const char *frame = colon ? colon + 2 : "...";
    const char *dots = strstr(frame, "...");
    transcript_section("%.*s", (int)(colon ? (size_t)(colon - title) : strlen(title)), title);
    return (struct case_section){runner,
                                 {frame, (size_t)(dots - frame)},
                                 word_of(dots + 3),
                                 runner->replacements > 0 && strstr(title, "damaged") == title};
}

void run_cases(const char *path, const struct case_runner *runner)
{
    struct case_section section = {.runner = runner};
    char *text = strdup(text_of_file(path));
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (strncmp(line, "== ", 3) == 0)
            section = begin_section(line + 3, runner);
        else if (strncmp(line, "//", 2) != 0)
            run_with_values(&section, line);
    }
    free(text);
}
