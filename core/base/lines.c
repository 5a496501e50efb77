#include "core/base/lines.h"

#include <string.h>
#include <utf8proc.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool starts_with(const char *at, const char *end, const char *prefix)
{
    return (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

struct lines lines_of(const char *text, size_t size, const char *file)
{
    return (struct lines){text, text + size, {.file = file}};
}

bool lines_next(struct lines *lines, struct line *line)
{
    if (lines->at == lines->end)
        return false;
    const char *newline = memchr(lines->at, '\n', (size_t)(lines->end - lines->at));
    const char *next = newline ? newline + 1 : lines->end;
    lines->place.line++;
    *line = line_of(lines->at, (size_t)(next - lines->at), lines->place);
    lines->at = next;
    return true;
}

struct line line_of(const char *text, size_t size, struct place place)
{
    const char *end = text + size;
    if (place.line == 1 && starts_with(text, end, BYTE_ORDER_MARK))
        text += strlen(BYTE_ORDER_MARK);
    const bool has_newline = end > text && end[-1] == '\n';
    end -= has_newline;
    while (end > text && end[-1] == '\r')
        end--;
    return (struct line){text, (size_t)(end - text), place, has_newline};
}

struct place line_place(const struct line *line, const char *at)
{
    struct place place = line->place;
    place.column = 1;
    for (const char *byte = line->text; byte < at; byte++)
        place.column += starts_character(*byte);
    return place;
}

static bool refuse_control(const struct line *line, const char *at, int32_t code,
                           struct report *report)
{
    const struct place place = line_place(line, at);
    if (code == '\r')
        return report_add(report, KOMA_MALFORMED, place,
                          "a carriage return stands within the line; save the file with LF or "
                          "CRLF line endings");
    if (code == '\0')
        return report_add(report, KOMA_MALFORMED, place,
                          "a zero byte is not text; save the file as UTF-8, not UTF-16");
    return report_add(report, KOMA_MALFORMED, place, "the control character U+%04X is not allowed",
                      (unsigned)code);
}

bool line_check(const struct line *line, struct report *report)
{
    const char *end = line_end(line);
    for (const char *at = line->text; at < end;) {
        if ((*at >= ' ' && *at <= '~') || *at == '\t') {
            at++;
            continue;
        }
        int32_t code = 0;
        const utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)at, end - at, &code);
        if (size < 0)
            return report_add(report, KOMA_MALFORMED, line_place(line, at),
                              "the byte 0x%02x is not UTF-8; save the file as UTF-8", (uint8_t)*at);
        if (utf8proc_category(code) == UTF8PROC_CATEGORY_CC)
            return refuse_control(line, at, code, report);
        at += size;
    }
    return true;
}

static const char *past_indent(const struct line *line)
{
    const char *at = line->text;
    while (at < line_end(line) && is_blank(*at))
        at++;
    return at;
}

bool line_has_content(const struct line *line)
{
    const char *at = past_indent(line);
    return at < line_end(line) && !starts_with(at, line_end(line), "//");
}

const char *line_row(const struct line *line)
{
    const char *at = past_indent(line);
    return starts_with(at, line_end(line), "|") ? at + 1 : NULL;
}

bool lines_equal(const char *one, size_t one_size, const char *other, size_t other_size)
{
    if (one_size == other_size && memcmp(one, other, one_size) == 0)
        return true;
    struct lines ones = lines_of(one, one_size, NULL);
    struct lines others = lines_of(other, other_size, NULL);
    struct line a;
    struct line b;
    while (lines_next(&ones, &a))
        if (!lines_next(&others, &b) || a.length != b.length ||
            memcmp(a.text, b.text, a.length) != 0)
            return false;
    return !lines_next(&others, &b);
}
