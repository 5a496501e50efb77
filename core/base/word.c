#include "core/base/word.h"

#include <utf8proc.h>
#include <xxhash.h>

#include "core/base/array.h"
#include "core/base/lines.h"

enum {
    SHOWN_MAX_BYTES = 80,
    DECOMPOSED_MAX = 2 * NAME_MAX_BYTES, /* no character has more than two parts for each byte */
};

int32_t word_take_character(struct word *word)
{
    int32_t code = (uint8_t)*word->text;
    const utf8proc_ssize_t size =
        code < 0x80
            ? 1
            : utf8proc_iterate((const uint8_t *)word->text, (utf8proc_ssize_t)word->length, &code);
    const size_t taken = size > 0 ? (size_t)size : 1;
    word->text += taken;
    word->length -= taken;
    return code;
}

int word_shown_length(struct word word)
{
    if (word.length <= SHOWN_MAX_BYTES)
        return (int)word.length;
    int length = SHOWN_MAX_BYTES;
    while (length > 0 && !starts_character(word.text[length]))
        length--;
    return length;
}

uint32_t word_find(struct word word, const char *const *keywords, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (word_is(word, keywords[i]))
            return i;
    return NONE;
}

bool word_split(struct word *word, char separator, struct word *head)
{
    const char *found = memchr(word->text, separator, word->length);
    *head = (struct word){word->text, found ? (size_t)(found - word->text) : word->length};
    const size_t taken = head->length + (found != NULL);
    *word = (struct word){word->text + taken, word->length - taken};
    return found;
}

/* Beyond ASCII this goes by fixed ranges, so that no version of Unicode changes what loads. */
static bool is_letter(int32_t code)
{
    if (code < 0xc0)
        return code == '_' || (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
    const bool punctuation = code == 0xd7 || code == 0xf7 || (code >= 0x2000 && code <= 0x3004) ||
                             (code >= 0x3008 && code <= 0x3020) ||
                             (code >= 0xfe00 && code <= 0xff65);
    return !punctuation;
}

static size_t name_length(struct word word, bool compound)
{
    size_t length = 0;
    for (struct word rest = word; rest.length > 0;) {
        const int32_t code = word_take_character(&rest);
        if (is_letter(code) || (length > 0 && code >= '0' && code <= '9'))
            length = word.length - rest.length;
        else if (!compound || length == 0 || code != '-')
            break;
    }
    return length;
}

size_t word_name_length(struct word word)
{
    return name_length(word, false);
}

size_t word_compound_length(struct word word)
{
    return name_length(word, true);
}

/* Returns the size in bytes; 0 for what is too long for a name, or is not UTF-8. */
static size_t decompose(struct word name, int32_t codes[DECOMPOSED_MAX])
{
    const utf8proc_ssize_t count =
        utf8proc_decompose((const uint8_t *)name.text, (utf8proc_ssize_t)name.length, codes,
                           DECOMPOSED_MAX, UTF8PROC_DECOMPOSE | UTF8PROC_STABLE);
    return count > 0 && count <= DECOMPOSED_MAX ? (size_t)count * sizeof *codes : 0;
}

bool names_equal(struct word a, struct word b)
{
    if (a.length == b.length && (a.length == 0 || memcmp(a.text, b.text, a.length) == 0))
        return true;
    if (word_is_ascii(a) || word_is_ascii(b))
        return false;
    int32_t a_codes[DECOMPOSED_MAX];
    int32_t b_codes[DECOMPOSED_MAX];
    const size_t size = decompose(a, a_codes);
    return size > 0 && size == decompose(b, b_codes) && memcmp(a_codes, b_codes, size) == 0;
}

uint32_t name_hash(struct word name, uint64_t seed)
{
    if (word_is_ascii(name))
        return (uint32_t)XXH3_64bits_withSeed(name.text, name.length, seed);
    int32_t codes[DECOMPOSED_MAX];
    return (uint32_t)XXH3_64bits_withSeed(codes, decompose(name, codes), seed);
}

size_t word_count_characters(struct word word)
{
    size_t count = 0;
    for (size_t i = 0; i < word.length; i++)
        count += starts_character(word.text[i]);
    return count;
}

struct word word_trimmed(struct word word)
{
    while (word.length > 0 && is_blank(word.text[word.length - 1]))
        word.length--;
    return word;
}

size_t word_unescape(struct word text, char *to)
{
    size_t length = 0;
    for (const char *at = text.text, *end = at + text.length; at < end; at++) {
        at += is_escape(at, end);
        to[length++] = (char)(*at == '\t' ? ' ' : *at);
    }
    return length;
}
