/* Makes a saved state follow the rows and columns that an edit has added or deleted. */
#ifndef KOMA_SAVE_SHIFT_H
#define KOMA_SAVE_SHIFT_H

#include "core/base/buffer.h"
#include "core/koma_save.h"

/* Writes the text, which was saved on `before`, with its places as they are in `after`. Lines keep
 * their numbers, and mistakes are left for the loader. Writes nothing if nothing has shifted. False
 * when memory runs out. */
bool state_shift(const char *text, size_t size, const koma_map *before, const koma_map *after,
                 struct buffer *out);

#endif
