/* The part of a tick in which every mover sets its velocity. */
#ifndef KOMA_MOVE_STEER_H
#define KOMA_MOVE_STEER_H

#include "core/move/grid.h"
#include "core/move/walker.h"

/* Start with all but the first three zeroed. */
struct steering {
    struct physics *physics;
    /* Runs a model from KOMA_OWN_MODEL on. */
    void (*run_own_model)(void *context, const struct mover *mover, koma_model model);
    void *context;

    struct grid_steps grid;
    struct walks walks;
};

/* Steers from the positions at the start of the tick. Call physics_prepare first. */
void steering_run(struct steering *steering);
void steering_free(struct steering *steering);

#endif
