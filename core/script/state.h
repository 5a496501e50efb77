/* The part of a world's state that scripts and the message window own. */
#ifndef KOMA_SCRIPT_STATE_H
#define KOMA_SCRIPT_STATE_H

#include "core/base/array.h"

/* Zeroed, it is the state of a new world. */
struct script_state {
    bool window_open;
};

/* Reuses the memory of `to`. False when memory runs out. */
bool script_state_copy(struct script_state *to, const struct script_state *from);
void script_state_free(struct script_state *state);

#endif
