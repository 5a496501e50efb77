/* What the player is yet to be told, oldest first. */
#ifndef KOMA_SAVE_NOTICES_H
#define KOMA_SAVE_NOTICES_H

#include "core/base/buffer.h"
#include "core/base/error.h"

enum {
    NOTICES_MAX = 8
};

/* Zeroed, it is empty. */
struct notices {
    koma_error ring[NOTICES_MAX]; /* errors, for their printable text */
    uint32_t made, given;
};

/* Does nothing while NOTICES_MAX are waiting. */
void notices_add(struct notices *notices, const char *format, ...) PRINTF_LIKE(2, 3);

static inline void notices_clear(struct notices *notices)
{
    notices->given = notices->made;
}

/* NULL when none is waiting. */
const char *notices_next(struct notices *notices);

/* Appends an error, unless it is KOMA_OK, and then `outcome`: sentences that end in a space. */
void notices_tell_error(const koma_error *error, const char *outcome, struct buffer *out);

#endif
