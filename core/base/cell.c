/*
 * An emoji sequence can take 35 bytes of UTF-8, and cells that large would slow every frame. So a
 * sequence that does not fit is packed: the byte PACKED, and then
 *
 *   - two bytes for each pictograph: its low 15 bits, under a set top bit. Each but the first
 *     stands for the joiner before it too;
 *   - one byte for each tag: its ASCII letter;
 *   - one byte for each of SHORT_CODES: its index.
 */
#include "core/base/cell.h"

#include <string.h>
#include <utf8proc.h>

#include "core/base/array.h"
#include "core/base/unicode.h"

enum {
    PACKED = 0xff, /* never occurs in UTF-8 */
    PICTOGRAPH_BIT = 0x8000,
    EMOJI_PAGE = 0x1f000,
    TAG_PAGE = 0xe0000,
    UTF8_MAX_BYTES = 4,
};

/* The first is unused, since a zero ends the text. The last five are the skin tones. */
static const int32_t SHORT_CODES[] = {0,       ZERO_WIDTH_JOINER, EMOJI_SELECTOR, 0x1f3fb,
                                      0x1f3fc, 0x1f3fd,           0x1f3fe,        0x1f3ff};

/* 0 if the code point does not pack into one byte. */
static uint8_t short_form(int32_t code)
{
    for (size_t i = 1; i < LENGTH(SHORT_CODES); i++)
        if (code == SHORT_CODES[i])
            return (uint8_t)i;
    return code >= FIRST_TAG && code <= LAST_TAG ? (uint8_t)(code - TAG_PAGE) : 0;
}

/* False, with no change, if the code points are no emoji sequence or are too many. */
static bool pack(koma_cell *cell, const int32_t *codes, size_t count)
{
    uint8_t bytes[KOMA_CELL_STORED_BYTES + 2] = {PACKED};
    size_t size = 1;
    for (size_t i = 0; i < count; i++) {
        const bool joins =
            codes[i] == ZERO_WIDTH_JOINER && i + 1 < count && unicode_is_pictograph(codes[i + 1]);
        if (joins || (i == 0 && unicode_is_pictograph(codes[i]))) {
            i += joins;
            bytes[size++] = (uint8_t)((codes[i] | PICTOGRAPH_BIT) >> 8);
            bytes[size++] = (uint8_t)codes[i];
        } else if (i > 0 && short_form(codes[i])) {
            bytes[size++] = short_form(codes[i]);
        } else {
            return false;
        }
        if (size > KOMA_CELL_STORED_BYTES)
            return false;
    }
    memcpy(cell->text, bytes, KOMA_CELL_STORED_BYTES);
    return true;
}

static size_t unpack(const uint8_t *bytes, int32_t codes[CELL_CODES_MAX])
{
    size_t count = 0;
    for (size_t at = 1; at < KOMA_CELL_STORED_BYTES && bytes[at]; at++) {
        const uint8_t byte = bytes[at];
        if (byte < LENGTH(SHORT_CODES)) {
            codes[count++] = SHORT_CODES[byte];
        } else if (byte < PICTOGRAPH_BIT >> 8) {
            codes[count++] = TAG_PAGE + byte;
        } else {
            if (count > 0)
                codes[count++] = ZERO_WIDTH_JOINER;
            /* Pictographs lie below U+3300, or in the emoji page. */
            const int32_t low = (byte << 8 | bytes[++at]) - PICTOGRAPH_BIT;
            codes[count++] = low >= EMOJI_PAGE % PICTOGRAPH_BIT ? low | EMOJI_PAGE : low;
        }
    }
    return count;
}

size_t cell_codes(const koma_cell *cell, int32_t codes[CELL_CODES_MAX])
{
    const uint8_t *bytes = (const uint8_t *)cell->text;
    if (bytes[0] == PACKED)
        return unpack(bytes, codes);
    size_t count = 0;
    for (utf8proc_ssize_t at = 0; at < KOMA_CELL_STORED_BYTES && bytes[at]; count++) {
        const utf8proc_ssize_t size =
            utf8proc_iterate(bytes + at, KOMA_CELL_STORED_BYTES - at, &codes[count]);
        if (size <= 0)
            break;
        at += size;
    }
    return count;
}

bool cell_append(koma_cell *cell, int32_t code)
{
    uint8_t bytes[UTF8_MAX_BYTES];
    const size_t size = (size_t)utf8proc_encode_char(code, bytes);
    const size_t used = strnlen(cell->text, KOMA_CELL_STORED_BYTES);
    if ((uint8_t)cell->text[0] != PACKED && used + size <= KOMA_CELL_STORED_BYTES) {
        memcpy(cell->text + used, bytes, size);
        return true;
    }
    int32_t codes[CELL_CODES_MAX + 1];
    const size_t count = cell_codes(cell, codes);
    codes[count] = code;
    return pack(cell, codes, count + 1);
}
