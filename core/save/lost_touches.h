/*
 * Ends the touches that an edit takes away, or gives to other handlers, so that `on touch` and
 * `on leave` still alternate. If the two sides still meet, the next tick begins a new touch.
 *
 * Only the old map has both sides of such a touch, and their handlers. So a state is first loaded
 * on the new map, which notes what it makes of each touch. It is then loaded on the old map, where
 * the `on leave` of the lost ones runs, and what that gives is loaded on the new map after all.
 */
#ifndef KOMA_SAVE_LOST_TOUCHES_H
#define KOMA_SAVE_LOST_TOUCHES_H

#include "core/base/table.h"
#include "core/save/hearing.h"
#include "core/world/world.h"

enum lost_touches_stage {
    LOST_TOUCHES_IGNORED, /* there is no old map, or no `on leave` in either */
    LOST_TOUCHES_NOTED,   /* on the new map */
    LOST_TOUCHES_ENDED,   /* on the old */
};

/* Zeroed, it ignores them. */
struct lost_touches {
    enum lost_touches_stage stage;
    struct table lines;                   /* of the facts that the new map has no place for */
    ARRAY(struct noted_hearing) hearings; /* of the other touches, by line */

    /* On the old map. */
    bool any_has_ended;
    ARRAY(struct scene_contact) contacts; /* all that stand, in the moment that is being read */
};

/* On the new map, which has no place for the touch on that line. False when memory runs out. */
bool lost_touches_note(struct lost_touches *lost, uint32_t line);

/* Takes each contact that stands as it is read. True if it is one of those to end, which the state
 * must then be without. */
bool lost_touches_take(struct lost_touches *lost, struct sim *sim, uint32_t line,
                       struct contact contact, struct hearing hearing, uint32_t scene);

/* Runs the handlers, once a moment has been read. False if it had nothing to do. */
bool lost_touches_end(struct lost_touches *lost, koma_world *world);

void lost_touches_free(struct lost_touches *lost);

#endif
