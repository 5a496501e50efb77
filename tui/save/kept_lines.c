#include "tui/save/kept_lines.h"

#include "core/koma_save.h"

struct word kept_lines_name(const struct line *line)
{
    struct words words = words_of(line, NULL);
    words_next(&words);
    return words_next(&words);
}

bool kept_lines_have(const struct buffer *text, const struct line *wanted)
{
    struct lines lines = lines_in(text);
    for (struct line line; lines_next(&lines, &line);)
        if (line.length == wanted->length && memcmp(line.text, wanted->text, line.length) == 0)
            return true;
    return false;
}

bool kept_lines_have_variable(const struct buffer *text, struct word name)
{
    struct lines lines = lines_in(text);
    for (struct line line; lines_next(&lines, &line);)
        if (names_equal(kept_lines_name(&line), name))
            return true;
    return false;
}

void kept_lines_add(struct buffer *text, const struct line *line)
{
    buffer_add(text, line->text, line->length);
    buffer_text(text, "\n");
}

struct buffer kept_lines_merge(const struct buffer *older, const struct buffer *newer)
{
    struct buffer result = {.failed = older->failed || newer->failed};
    struct lines lines = lines_in(older);
    for (struct line line; lines_next(&lines, &line);)
        if (!kept_lines_have_variable(newer, kept_lines_name(&line)))
            kept_lines_add(&result, &line);
    buffer_add(&result, newer->bytes.at, newer->bytes.count);
    return result;
}

struct buffer kept_lines_copy(const struct buffer *text)
{
    return kept_lines_merge(&(struct buffer){0}, text);
}

struct buffer kept_lines_new(const struct buffer *text, const struct buffer *known)
{
    struct buffer result = {.failed = text->failed};
    struct lines lines = lines_in(text);
    for (struct line line; lines_next(&lines, &line);)
        if (!kept_lines_have(known, &line))
            kept_lines_add(&result, &line);
    return result;
}

struct buffer kept_lines_of(const koma_world *world)
{
    char *text = NULL;
    const size_t size = koma_world_kept(world, &text, &(size_t){0});
    struct buffer lines = {0};
    buffer_add(&lines, text, size);
    free(text);
    return lines;
}

void kept_lines_shift(struct buffer *text, const koma_map *before, const koma_map *after)
{
    if (text->bytes.count == 0 || !before || !after)
        return;
    const koma_load_def def = {
        .text = text->bytes.at, .size = text->bytes.count, .previous = before};
    char *shifted = NULL;
    const size_t size = koma_kept_shift(after, &def, &shifted, &(size_t){0});
    text->failed |= size == 0;
    text->bytes.count = 0;
    buffer_add(text, shifted, size);
    free(shifted);
}
