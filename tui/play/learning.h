/* Carries what is learnt of the keyboard from one run to the next, and mentions sticky keys once,
 * to a player whom they would help. */
#ifndef KOMA_PLAY_LEARNING_H
#define KOMA_PLAY_LEARNING_H

#include "tui/play/session.h"

void learning_recall(struct session *session);

/* Call it each tick. */
void learning_tick(struct session *session);

/* Whether learning_tick would have something to say, if that were the session's keyboard. */
bool learning_has_tip(const struct session *session, const struct keyboard *keyboard);

#endif
