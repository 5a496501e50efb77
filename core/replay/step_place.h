/* Finds the place that a `click` step names. */
#ifndef KOMA_REPLAY_STEP_PLACE_H
#define KOMA_REPLAY_STEP_PLACE_H

#include "core/base/words.h"
#include "core/state/sim.h"

struct step_place {
    koma_vec at;
    const char *trouble; /* why it cannot be clicked now, as in "it is hidden"; or NULL */
};

/* The rest of `words` is an actor, a marker, COLUMN,ROW, or a kind or tag for the nearest actor
 * that has it. False when it has reported a mistake. */
bool step_place_find(const struct sim *sim, struct words *words, struct step_place *place);

#endif
