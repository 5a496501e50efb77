/*
 * A mover that presses into a wedge is jammed: its slide tries up to dozens of push-outs, and ends
 * where it began. It mostly does the same in the next tick, so the outcome is kept, with all that
 * it followed from. Only the first substep of a mover's own motion is kept, and only among
 * fixtures.
 */
#ifndef KOMA_COLLIDE_JAMS_H
#define KOMA_COLLIDE_JAMS_H

#include "core/collide/physics.h"

/* All of an actor that a slide reads and may change. */
struct course {
    koma_vec at, velocity;
    koma_fixed dir, speed;
};

static inline struct course course_of(const struct actor *actor)
{
    return (struct course){actor->at, actor->velocity, actor->dir, actor->speed};
}

/* Keeps a jam among the pieces in `near`. Its touches are those from `first_touch` on. */
void jams_remember(struct physics *physics, uint32_t id, const struct course *before,
                   uint32_t first_touch);

/* For a mover whose slot of neighbours names a jam. If all is as it was then, this adds the jam's
 * touches and deflects the actor again. */
bool jams_repeat(struct physics *physics, uint32_t id);

#endif
