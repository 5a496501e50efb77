/* Runs one thread's statements, within the budgets. */
#ifndef KOMA_SCRIPT_INTERPRET_H
#define KOMA_SCRIPT_INTERPRET_H

#include "core/script/scripts.h"

/* After an error or a `finish`, no script runs. */
static inline bool scripts_halted(const struct sim *sim)
{
    return sim_stopped(sim) || sim->state.restartable.finished;
}

/* Runs a thread that is THREAD_READY until it blocks or ends. */
void interpret(struct scripts *scripts, struct thread *thread);

/* Whether the `walk` that a thread is at is still under way. */
bool interpret_is_walking(struct scripts *scripts, struct thread *thread);

#endif
