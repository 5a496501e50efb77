/* Solid movers against walls. Call physics_prepare first. */
#ifndef KOMA_COLLIDE_WALLS_H
#define KOMA_COLLIDE_WALLS_H

#include "core/collide/physics.h"

/* Whether the actor would be clear of all walls at `at`. One-way segments do not count. */
bool walls_admit(struct physics *physics, uint32_t id, koma_vec at);

/* Whether a wall is in the way of a straight path. With `touch`, the first such is touched. */
bool walls_block(struct physics *physics, uint32_t id, koma_vec from, koma_vec to, bool touch);

/* Lets a faller that stands on nothing but one-way floors fall through them. False if it does not.
 */
bool walls_drop_through(struct physics *physics, uint32_t id);

enum slide_cause {
    SLIDE_OWN_MOTION, /* walls are touched, and deflect the actor's velocity */
    SLIDE_PUSHED,
};

/* Moves an actor that is clear of walls, along those that it meets. False if it met any. */
bool walls_slide(struct physics *physics, uint32_t id, koma_vec by, enum slide_cause cause);

/* Whether what the actor hits changes its velocity. A wanderer keeps its heading, and a grid step
 * keeps its way to the next tile. */
static inline bool actor_is_deflected(const struct actor *actor)
{
    return !model_has(actor->model, MODEL_KEEPS_COURSE) && !(actor->flags & ACTOR_STEPPING);
}

/* A faller has met a floor. One that is on its way up goes on. */
static inline void actor_land(struct actor *actor)
{
    if (actor->velocity.y < 0)
        return;
    actor->velocity.y = 0;
    actor->flags |= ACTOR_GROUNDED;
}

/* Stops or bounces a deflected actor's velocity at a surface with that normal. */
void actor_deflect(struct actor *actor, const struct traits *traits, koma_vec normal);

#endif
