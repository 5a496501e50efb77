/* What a play loop must know of a game, to sleep through its ticks and run them later. */
#ifndef KOMA_SAVE_GAME_REST_H
#define KOMA_SAVE_GAME_REST_H

#include "tui/save/game.h"

/* Changes whenever anything but a step changes the world, and now and then besides. */
uint64_t game_revision(const struct game *game);

/* When game_reload next looks at the map's file, or INT64_MAX. */
int64_t game_next_reload_ms(const struct game *game);

/* Call it before sleeping, through `ticks` if nothing happens. Saves what there is, and returns how
 * many ticks may be run late with no more for a crash to lose. */
uint32_t game_rest(struct game *game, uint32_t ticks);

#endif
