/* A machine that only reads a world, for text that is shown and for conditions from outside. */
#ifndef KOMA_SCRIPT_EVALUATOR_H
#define KOMA_SCRIPT_EVALUATOR_H

#include "core/script/machine.h"

/* Start with it zeroed. It can be used again and again, and keeps its memory. */
struct evaluator {
    struct machine machine;
    struct census census;
    struct heap scratch;
    struct thread thread; /* only to have a `self` */
    koma_error error;     /* why the machine has failed */
};

/* Readies the machine for the deferred nodes of `program`, which is the map's or is from outside
 * it. Start again once the world has changed. Any failure is left in `error`. */
struct machine *evaluator_start(struct evaluator *evaluator, const struct sim *sim,
                                const struct program *program, struct subject self);

/* Goes on with another `self`, and forgets any mistake. The steps taken so far still count. */
struct machine *evaluator_turn_to(struct evaluator *evaluator, struct subject self);

void evaluator_free(struct evaluator *evaluator);

#endif
