/* Works out how long a session may sleep: until its world, its keyboard or a notice would change
 * the picture, or something is due to be saved. */
#ifndef KOMA_PLAY_RESTING_H
#define KOMA_PLAY_RESTING_H

#include "tui/play/session.h"

/* The answer to TURN_REST. */
struct rest resting_plan(struct session *session, const struct turn *turn);

#endif
