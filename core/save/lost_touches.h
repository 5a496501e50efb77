/*
 * Ends the touches that an edit takes away, so that `on touch` and `on leave` still alternate.
 *
 * Only the old map has both sides of such a touch, and their handlers. So a state is first loaded
 * on the new map, which finds those facts. If there are any, it is then loaded on the old map,
 * where their `on leave` runs, and what that gives is loaded on the new map after all.
 */
#ifndef KOMA_SAVE_LOST_TOUCHES_H
#define KOMA_SAVE_LOST_TOUCHES_H

#include "core/base/table.h"
#include "core/world/world.h"

/* It starts zeroed. */
struct lost_touches {
    struct table lines; /* of the facts */

    /* On the old map. */
    bool are_ending;
    ARRAY(struct scene_contact) contacts; /* all that stand, in the moment that is being read */
};

/* On the new map, which has no place for the touch on that line. False when memory runs out. */
bool lost_touches_note(struct lost_touches *lost, uint32_t line);

/* Takes each contact as it is read. True if it is one of those to end, which the state must then
 * be without. */
bool lost_touches_take(struct lost_touches *lost, struct sim *sim, uint32_t line,
                       struct contact contact, uint32_t scene);

/* Runs the handlers, once a moment has been read. */
void lost_touches_end(struct lost_touches *lost, koma_world *world);

void lost_touches_free(struct lost_touches *lost);

#endif
