/* Text that grows at its end. A zeroed buffer is empty. When memory runs out the buffer stops
 * growing and says so in `failed`, so a writer checks once, when it has finished. */
#ifndef KOMA_BASE_BUFFER_H
#define KOMA_BASE_BUFFER_H

#include <string.h>

#include "core/base/array.h"
#include "core/base/error.h"

struct buffer {
    ARRAY(char) bytes; /* not terminated */
    bool failed;
};

static inline void buffer_add(struct buffer *buffer, const char *text, size_t size)
{
    if (buffer->failed || !ARRAY_RESERVE(&buffer->bytes, buffer->bytes.count + size)) {
        buffer->failed = true;
    } else if (size > 0) {
        memcpy(buffer->bytes.at + buffer->bytes.count, text, size);
        buffer->bytes.count += (uint32_t)size;
    }
}

static inline void buffer_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_integer(struct buffer *buffer, int64_t value);

/* In units or degrees, to four decimals less trailing zeros, which reads back as the same value. */
void buffer_fixed(struct buffer *buffer, int64_t value);

/* As a JSON string, with its quotes. Control characters are escaped, the C1 ones too, and a byte
 * that is not UTF-8 becomes U+FFFD. */
void buffer_json(struct buffer *buffer, const char *text, size_t size);

void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

static inline void buffer_clear(struct buffer *buffer)
{
    buffer->bytes.count = 0;
}

/* For a function that, like getline, reuses and grows its caller's memory. `text` may be NULL. */
struct buffer buffer_reusing(char *text, size_t capacity);

/* Gives that memory back, terminated. Returns the text's length, or 0 if the buffer has failed. */
size_t buffer_hand_over(struct buffer *buffer, char **text, size_t *capacity);

void buffer_free(struct buffer *buffer);

#endif
