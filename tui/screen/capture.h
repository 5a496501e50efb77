/* A pipe that catches what ncurses writes. Nothing reads it while ncurses runs, so no more than
 * `capacity` may be written between two calls of capture_take. */
#ifndef KOMA_SCREEN_CAPTURE_H
#define KOMA_SCREEN_CAPTURE_H

#include <stdio.h>

#include "core/base/buffer.h"

struct capture {
    FILE *writer; /* NULL unless it is open */
    int reader;
    size_t capacity;
};

/* False, with errno set, on failure. */
bool capture_open(struct capture *capture);
void capture_close(struct capture *capture);

/* Adds what has been written to `out`; or drops it, if that is NULL. */
void capture_take(const struct capture *capture, struct buffer *out);

#endif
