/* The fast replay that an ending offers: the player's own game in the viewer, from which they can
 * take over. It only reads the finished game's files. */
#ifndef KOMA_WATCH_REVIEW_H
#define KOMA_WATCH_REVIEW_H

#include "tui/play/play.h"

/* A play_def's `review`. */
enum review_end review_game(struct loop *loop, struct game *game, uint32_t idle_seconds,
                            koma_error *error);

#endif
