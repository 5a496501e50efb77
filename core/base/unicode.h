/* What drawing needs to know of a code point. No answer depends on the locale. */
#ifndef KOMA_BASE_UNICODE_H
#define KOMA_BASE_UNICODE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    ZERO_WIDTH_NON_JOINER = 0x200c,
    ZERO_WIDTH_JOINER = 0x200d,
    KEYCAP = 0x20e3,
    TEXT_SELECTOR = 0xfe0e,  /* asks for the character before it in plain form */
    EMOJI_SELECTOR = 0xfe0f, /* asks for it as an emoji */
    /* Tags spell the region of a flag such as Scotland's. */
    FIRST_TAG = 0xe0020,
    LAST_TAG = 0xe007f,
};

static inline bool unicode_is_skin_tone(int32_t code)
{
    return code >= 0x1f3fb && code <= 0x1f3ff;
}

/* A regional indicator. Two of them spell a country's flag. */
static inline bool unicode_is_flag_letter(int32_t code)
{
    return code >= 0x1f1e6 && code <= 0x1f1ff;
}

/* An emoji, or a symbol that can be shown as one. */
bool unicode_is_pictograph(int32_t code);

/* A mark that takes room beside its letter, as many Indic vowel signs do. */
bool unicode_is_spacing_mark(int32_t code);

/* Whether East Asian terminals may show it in two columns, and all others in one. */
bool unicode_is_ambiguous(int32_t code);

/* The columns that it takes by itself, if ambiguous characters are narrow: 0, 1 or 2. It is -1 for
 * a code point that cannot be shown. */
int32_t unicode_width(int32_t code);

/* Joins letters and their accents, as Unicode's normal form C has them. Gives the new count. */
uint32_t unicode_compose(int32_t *codes, uint32_t count);

/* The nearest thing to it in printable ASCII, or '?'. */
char unicode_ascii_likeness(int32_t code);

#endif
