/* The box at the top of the picture: trouble, notices, and the warning to a player who is away. */
#ifndef KOMA_PLAY_BANNER_H
#define KOMA_PLAY_BANNER_H

#include "tui/play/session.h"

/* For the frame that is being drawn, or NULL. It lives until the next call. */
const char *banner_text(struct session *session);

/* When time alone will change what it last gave, or end the game; or INT64_MAX. */
int64_t banner_next_change_ms(const struct session *session);

#endif
