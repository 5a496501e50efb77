/* Reading files that someone else may have named. */
#ifndef KOMA_BASE_FILE_H
#define KOMA_BASE_FILE_H

#include <stdio.h>

#include "core/koma.h"

/* Opens a regular file for reading. Refuses devices, pipes and folders without waiting on them.
 * Returns NULL on failure. `size` may be NULL. */
FILE *file_open_regular(const char *path, uint64_t *size, koma_error *error);

/* Reads a whole regular file of at most `max_bytes`, and adds a terminator. The caller frees the
 * text. Returns NULL on failure. */
char *file_read(const char *path, size_t max_bytes, size_t *size, koma_error *error);

#endif
