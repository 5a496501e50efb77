/* The grid model. A step under way needs no state of its own: it goes the way of the velocity, and
 * ends on the next tile centre. */
#ifndef KOMA_MOVE_GRID_H
#define KOMA_MOVE_GRID_H

#include "core/collide/physics.h"
#include "core/move/models.h"

/* A step that a pushed actor is to start in this tick. */
struct shove {
    uint32_t actor;
    koma_vec velocity;
};

/* What the steps of one tick share. It starts zeroed. */
struct grid_steps {
    struct physics *physics;
    ARRAY(struct shove) shoves;
};

/* Call first and last in a tick's steering. */
void grid_begin_tick(struct grid_steps *grid, struct physics *physics);
void grid_start_pushes(const struct grid_steps *grid);

/* The nearest of the eight directions, with the longer axis first. */
struct stick grid_stick_toward(koma_vec from, koma_vec to);

/* For a stepping actor. False if the step is over. */
bool grid_continue_step(struct actor *actor);

#endif
