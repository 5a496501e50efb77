/* Text as it is shown: markup applied, and values filled in. */
#ifndef KOMA_MAP_LETTER_H
#define KOMA_MAP_LETTER_H

#include "core/base/array.h"

enum {
    /* Of one text, however long its values and with its markup counted. */
    TEXT_MAX_LETTERS = 4096,
    CHARACTER_MAX_BYTES = 4, /* in UTF-8 */
};

/* One code point. '\n' starts a new line; there is no other control character. */
struct letter {
    int32_t code;
    uint32_t ruby;        /* for `ruby_text`, where `ruby_over` is not 0 */
    uint16_t ruby_over;   /* the ruby is centred over this many letters, starting here */
    uint16_t pause_ticks; /* asked for by `#.` just before it */
    int16_t size;         /* 0 is normal, and larger is more; unbounded */
    int16_t rise;         /* in rows, upward; unbounded */
    bool red;
    uint8_t value; /* which {value} of its text it is part of, counted from 1; or 0 */
};

typedef ARRAY(struct letter) letter_array;

struct letters {
    const struct letter *at;
    uint32_t count;
};

/* The ordinary one, or the wide one of Chinese and Japanese. */
static inline bool letter_is_space(int32_t code)
{
    return code == ' ' || code == 0x3000;
}

#endif
