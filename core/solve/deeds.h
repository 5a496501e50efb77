/*
 * A deed is something that has been done on the way to a state: a line of script has run, a
 * variable has had some value, a scene has been entered, or an actor has gone. A way with more
 * deeds has most likely got further into the game.
 */
#ifndef KOMA_SOLVE_DEEDS_H
#define KOMA_SOLVE_DEEDS_H

#include "core/state/sim.h"

struct deeds {
    ARRAY(uint64_t) bits; /* one for each statement, and then the rest by their hashes */
    uint32_t count;
};

/* Makes it empty. False when memory runs out. */
bool deeds_reset(struct deeds *deeds, const koma_map *map);
bool deeds_copy(struct deeds *to, const struct deeds *from);

void deeds_note_statement(struct deeds *deeds, uint32_t statement);
void deeds_note_state(struct deeds *deeds, const struct sim *sim);

#endif
