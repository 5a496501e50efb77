/*
 * Steps: the lines of a replay that take as long as they need, such as `click` and `until`.
 *
 * A step plays as a person does. Once a tick it looks at the world, and answers with ordinary
 * input events. So a recording of those events is exact.
 */
#ifndef KOMA_REPLAY_STEPS_H
#define KOMA_REPLAY_STEPS_H

#include "core/replay/replay.h"

enum {
    STEP_INPUTS_MAX = 3
};

enum step_outcome {
    STEP_GOES_ON, /* give the world its `inputs`, run a tick, and look again */
    STEP_DONE,
    STEP_FAILED,
};

/* It starts zeroed. */
struct step_run {
    uint32_t ticks;    /* that have run since then */
    uint32_t acted_at; /* `ticks` when it clicked or chose */
    bool has_acted, has_met_page;
    koma_input inputs[STEP_INPUTS_MAX];
    uint32_t input_count;
    struct step_condition *condition; /* once it has been compiled */
};

/* Leaves it zeroed, for the next step. */
void step_run_free(struct step_run *run);

/* Looks at the world, and changes nothing in it. A failure is in `error`: either a mistake in the
 * step's line, or KOMA_EXPECTATION_FAILED with what the step saw. */
enum step_outcome step_look(struct step_run *run, const struct replay *replay,
                            const struct replay_step *step, const koma_world *world,
                            koma_error *error);

#endif
