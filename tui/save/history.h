/*
 * The text of a game's whole recording. Only its end is in memory. What comes before has been
 * written out and forgotten, or is still in the file that the game was continued from, and is read
 * only when it is needed.
 */
#ifndef KOMA_SAVE_HISTORY_H
#define KOMA_SAVE_HISTORY_H

#include <stdio.h>

#include "core/base/buffer.h"

/* Zeroed, it is empty. */
struct history {
    FILE *file;         /* that has all before `start`; or NULL */
    uint64_t start;     /* the offset of `text` in the whole */
    struct buffer text; /* whole lines */
};

static inline uint64_t history_size(const struct history *history)
{
    return history->start + history->text.bytes.count;
}

/* Brings all of it into memory. False, with errno set, if that cannot be done. */
bool history_recall(struct history *history);

/* Drops what is in memory. It can then no longer be recalled. */
void history_forget(struct history *history);

/* Leaves it empty. */
void history_free(struct history *history);

#endif
