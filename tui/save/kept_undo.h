/* What a game has done to its kept variables in the ticks that an edit takes back. Were that left,
 * a price would be paid twice, or a prize be won twice. */
#ifndef KOMA_SAVE_KEPT_UNDO_H
#define KOMA_SAVE_KEPT_UNDO_H

#include "core/base/buffer.h"
#include "core/koma.h"

/* Zeroed, it undoes nothing. A line of `to` replaces that of `from` for the same variable. */
struct kept_undo {
    struct buffer from, to;
};

/* Before a game goes back from `world`, to go on in `map`. */
struct kept_undo kept_undo_start(const koma_world *world, const koma_map *map);

/* It has gone back to `world`. What its `recording` took from other games after that stays. */
void kept_undo_finish(struct kept_undo *undo, const koma_world *world,
                      const struct buffer *recording, const koma_map *map);

void kept_undo_free(struct kept_undo *undo);

#endif
