/* Reads what follows the first word of a step. */
#ifndef KOMA_REPLAY_STEP_READER_H
#define KOMA_REPLAY_STEP_READER_H

#include "core/replay/replay.h"

/* Takes the rest of `words`. Names can be checked only once there is a map, so they stay text. */
bool step_read(struct replay *replay, struct words *words, enum step_verb verb,
               struct replay_step *step);

#endif
