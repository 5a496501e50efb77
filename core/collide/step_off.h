/*
 * A grid step leaves what is behind it before it touches what is ahead. A crate that is pushed from
 * one mark to the next then never counts for both.
 */
#ifndef KOMA_COLLIDE_STEP_OFF_H
#define KOMA_COLLIDE_STEP_OFF_H

#include "core/collide/physics.h"

/* An actor in mid-step has met a plate: any actor that is at rest and is not solid. */
struct plate_touch {
    uint32_t stepper, plate;
    koma_vec normal; /* toward the stepper */
    bool is_first;   /* this is the step's first tick */
};

/* Whether an actor is in mid-step, under rules by which a step leaves things. */
bool step_leaves_things(const struct sim *sim, uint32_t id);

/* Whether such an actor has left a tile, though it may still overlap it. */
bool step_has_left_tile(const struct sim *sim, uint32_t id, struct box tile);

/* Holds back a touch of such an actor, which has come from `from` in this tick. Whether it counts
 * depends on the other plates that it meets. */
void step_meet_plate(struct physics *physics, uint32_t id, koma_vec from, uint32_t plate,
                     koma_vec normal);

/* Once all touches have been found, adds those of plates that have not been left. */
void steps_touch_plates(struct physics *physics);

#endif
