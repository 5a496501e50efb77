/*
 * Notices a step that changes a kept variable, and can take that step back.
 *
 * It holds a copy of the world from some time after the last event, so any later tick can be
 * reached again by steps alone. The copy is renewed about once a second, and not for every step.
 */
#ifndef KOMA_REPLAY_UNDO_H
#define KOMA_REPLAY_UNDO_H

#include "core/world/world.h"

/* Zeroed, it has no copy yet. */
struct undo {
    koma_snapshot copy;
    bool is_valid; /* clear it when the world has had an event, or its kept variables may differ */
    ARRAY(uint32_t) vars; /* the kept ones */
    value_array objects;  /* the lists and texts that those lead to */
};

/* Call it before each step. False when memory runs out. */
bool undo_prepare(struct undo *undo, const koma_world *world);

/* Whether a kept variable may differ from the copy's. It spells nothing and allocates nothing. */
bool undo_kept_differs(const struct undo *undo, const koma_world *world);

/* Takes the world back by one tick. */
koma_status undo_step(const struct undo *undo, koma_world *world);

void undo_free(struct undo *undo);

#endif
