/* Runs a session one turn at a time. The turns may come from a terminal's loop or from a test, in
 * any order: nothing depends on a frame having been drawn. */
#ifndef KOMA_PLAY_TURNS_H
#define KOMA_PLAY_TURNS_H

#include "tui/play/session.h"

void turns_begin(struct session *session, struct game *game, const struct play_def *def,
                 struct display display, int64_t now_ms);

/* After TURN_DRAW, the display's grid and the session's regions hold a frame to show. False if the
 * world has stopped or memory ran out. */
bool turns_take(struct session *session, const struct turn *turn, struct display display,
                koma_error *error);

/* Goes on after a review, which has had the keys and may have swapped the game. */
void turns_return(struct session *session, struct display display, int64_t now_ms);

/* The player has been away for longer than the game allows. */
bool turns_idled_out(const struct session *session);

/* Leaves the game open. */
void turns_end(struct session *session);

#endif
