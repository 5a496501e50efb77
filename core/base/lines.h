/* Splits text into lines, however an editor saved it: with or without a byte-order mark, carriage
 * returns or a last newline. Lines point into the text, and are not terminated. */
#ifndef KOMA_BASE_LINES_H
#define KOMA_BASE_LINES_H

#include "core/base/report.h"

struct line {
    const char *text; /* without its line ending */
    size_t length;
    struct place place;
    bool has_newline;
};

/* A copy of this is a bookmark. */
struct lines {
    const char *at, *end;
    struct place place; /* of the line last read */
};

struct lines lines_of(const char *text, size_t size, const char *file);

/* False at the end of the text. */
bool lines_next(struct lines *lines, struct line *line);

/* Whether two texts have the same lines, whatever their endings. */
bool lines_equal(const char *one, size_t one_size, const char *other, size_t other_size);

/* For lines that arrive one at a time: `text` is one line as read, with any ending. */
struct line line_of(const char *text, size_t size, struct place place);

/* Reports bytes that are not UTF-8, and control characters other than tabs. */
bool line_check(const struct line *line, struct report *report);

/* The place of a byte of the line. Columns count characters. */
struct place line_place(const struct line *line, const char *at);

/* Neither blank nor a comment. */
bool line_has_content(const struct line *line);

/* What follows the bar of a line that starts with one, or NULL. */
const char *line_row(const struct line *line);

static inline const char *line_end(const struct line *line)
{
    return line->text + line->length;
}

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool starts_character(char byte)
{
    return (byte & 0xc0) != 0x80;
}

#endif
