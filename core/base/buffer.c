#include "core/base/buffer.h"

#include <stdio.h>
#include <utf8proc.h>

#include "core/base/number.h"

/* Makes room for `size` more bytes. False if the buffer has failed. */
static bool reserve(struct buffer *buffer, size_t size)
{
    buffer->failed = buffer->failed || !ARRAY_RESERVE(&buffer->bytes, buffer->bytes.count + size);
    return !buffer->failed;
}

static void add_number(struct buffer *buffer, int64_t value, bool fixed)
{
    if (!reserve(buffer, sizeof(struct number_text)))
        return;
    char *at = buffer->bytes.at + buffer->bytes.count;
    buffer->bytes.count += (uint32_t)(number_write(value, fixed, at) - at);
}

void buffer_integer(struct buffer *buffer, int64_t value)
{
    add_number(buffer, value, false);
}

void buffer_fixed(struct buffer *buffer, int64_t value)
{
    add_number(buffer, value, true);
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
    else if (code == '\n' || code == '\r')
        buffer_text(buffer, code == '\n' ? "\\n" : "\\r");
    else if (code == '\033') /* a cast is full of these, and formatting each is slow */
        buffer_text(buffer, "\\u001b");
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
    for (size_t at = 0; at < size && reserve(buffer, size - at);) {
        char *to = buffer->bytes.at + buffer->bytes.count;
        while (at < size && is_plain_ascii(text[at]))
            *to++ = text[at++];
        buffer->bytes.count = (uint32_t)(to - buffer->bytes.at);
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
    buffer->failed |= length < 0;
    if (!reserve(buffer, room))
        return;
    va_start(arguments, format);
    vsnprintf(buffer->bytes.at + buffer->bytes.count, room, format, arguments);
    va_end(arguments);
    buffer->bytes.count += (uint32_t)length;
}

struct buffer buffer_reusing(char *text, size_t capacity)
{
    const size_t room = text ? capacity : 0;
    return (struct buffer){
        .bytes = {.at = text, .capacity = room < UINT32_MAX ? (uint32_t)room : UINT32_MAX}};
}

size_t buffer_hand_over(struct buffer *buffer, char **text, size_t *capacity)
{
    buffer_add(buffer, "", 1);
    *text = buffer->bytes.at;
    *capacity = buffer->bytes.capacity;
    return buffer->failed ? 0 : buffer->bytes.count - 1;
}

void buffer_free(struct buffer *buffer)
{
    ARRAY_FREE(&buffer->bytes);
    buffer->failed = false;
}
