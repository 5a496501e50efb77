/* Sums up which handlers hear of a touch, so that this can be compared across an edit. */
#ifndef KOMA_SAVE_HEARING_H
#define KOMA_SAVE_HEARING_H

#include "core/save/outline.h"
#include "core/state/sim.h"

/* Fingerprints of the triggers and the effects of those handlers, on both sides. */
struct hearing {
    uint32_t touches, leaves;
};

struct hearing hearing_of(struct outlines *outlines, const struct sim *sim,
                          const struct contact *contact);

/* Whether the `on leave` handlers of one would not undo what the `on touch` of the other did. If
 * only one kind of handler differs, the two were never a pair. */
static inline bool hearings_clash(struct hearing a, struct hearing b)
{
    return a.touches != b.touches && a.leaves != b.leaves;
}

#endif
