#include "core/base/buffer.h"

#include <stdio.h>
#include <utf8proc.h>

#include "core/base/fixed.h"

enum {
    NUMBER_MAX_BYTES = 24,
    DECIMALS = 4,
    DECIMALS_SCALE = 10000,
};

/* Numbers are written backward from the end of a scratch array: a trace has millions of them, and
 * printf would be most of its cost. */
static void add_number(struct buffer *buffer, bool negative, uint64_t whole, uint32_t fraction)
{
    char digits[NUMBER_MAX_BYTES];
    char *const end = digits + sizeof digits;
    char *at = end;
    if (fraction) {
        for (int place = 0; place < DECIMALS; place++, fraction /= 10)
            if (at < end || fraction % 10)
                *--at = (char)('0' + fraction % 10);
        *--at = '.';
    }
    do
        *--at = (char)('0' + whole % 10);
    while (whole /= 10);
    if (negative)
        *--at = '-';
    buffer_add(buffer, at, (size_t)(end - at));
}

static uint64_t magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

void buffer_integer(struct buffer *buffer, int64_t value)
{
    add_number(buffer, value < 0, magnitude(value), 0);
}

void buffer_fixed(struct buffer *buffer, koma_fixed value)
{
    const uint64_t scaled = magnitude(divide_round((int64_t)value * DECIMALS_SCALE, KOMA_UNIT));
    add_number(buffer, value < 0, scaled / DECIMALS_SCALE, (uint32_t)(scaled % DECIMALS_SCALE));
}

static bool is_plain_ascii(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

/* Returns how many bytes the character took. */
static size_t add_json_character(struct buffer *buffer, const char *text, size_t size)
{
    int32_t code = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)size, &code);
    if (length < 0) {
        buffer_text(buffer, "\\ufffd");
        return 1;
    }
    if (code == '"' || code == '\\')
        buffer_add(buffer, (char[]){'\\', *text}, 2);
    else if (code == '\n')
        buffer_text(buffer, "\\n");
    /* Some languages split lines at U+2028 and U+2029. */
    else if (utf8proc_category(code) == UTF8PROC_CATEGORY_CC || code == 0x2028 || code == 0x2029)
        buffer_format(buffer, "\\u%04x", (unsigned)code);
    else
        buffer_add(buffer, text, (size_t)length);
    return (size_t)length;
}

void buffer_json(struct buffer *buffer, const char *text, size_t size)
{
    buffer_text(buffer, "\"");
    for (size_t at = 0; at < size;) {
        const size_t start = at;
        while (at < size && is_plain_ascii(text[at]))
            at++;
        buffer_add(buffer, text + start, at - start);
        if (at < size)
            at += add_json_character(buffer, text + at, size - at);
    }
    buffer_text(buffer, "\"");
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    const size_t room = (size_t)length + 1;
    if (buffer->failed || length < 0 ||
        !ARRAY_RESERVE(&buffer->bytes, buffer->bytes.count + room)) {
        buffer->failed = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf(buffer->bytes.at + buffer->bytes.count, room, format, arguments);
    va_end(arguments);
    buffer->bytes.count += (uint32_t)length;
}

void buffer_free(struct buffer *buffer)
{
    ARRAY_FREE(&buffer->bytes);
    buffer->failed = false;
}
