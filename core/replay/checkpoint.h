/* The facts that a replay starts with. core/save/checkpoint.h says what they can be. */
#ifndef KOMA_REPLAY_CHECKPOINT_H
#define KOMA_REPLAY_CHECKPOINT_H

#include "core/replay/replay.h"

/* Makes a replay's `start` true of a new world. A fact that does not fit the map is an error. */
bool checkpoint_apply_start(koma_world *world, const struct replay *replay, koma_error *error);

#endif
