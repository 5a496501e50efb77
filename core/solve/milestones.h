/*
 * A milestone is something that has been done on the way to a state: a line of script has run, a
 * variable has had some value, a scene has been entered, or an actor has gone. A way with more
 * milestones has most likely got further into the game.
 */
#ifndef KOMA_SOLVE_MILESTONES_H
#define KOMA_SOLVE_MILESTONES_H

#include "core/state/sim.h"

struct milestones {
    ARRAY(uint64_t) bits; /* one for each statement, and then the rest by their hashes */
    uint32_t count;
};

/* Makes it empty. False when memory runs out. */
bool milestones_reset(struct milestones *milestones, const koma_map *map);
bool milestones_copy(struct milestones *to, const struct milestones *from);

void milestones_note_statement(struct milestones *milestones, uint32_t statement);
void milestones_note_state(struct milestones *milestones, const struct sim *sim);

#endif
