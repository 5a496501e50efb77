/* Carries what is learnt of the keyboard from one run to the next, and mentions sticky keys once,
 * to a player whom they would help. */
#ifndef KOMA_PLAY_LEARNING_H
#define KOMA_PLAY_LEARNING_H

#include "tui/play/session.h"

void learning_recall(struct session *session);

/* Call it each tick. */
void learning_tick(struct session *session);

#endif
