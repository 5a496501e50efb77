/* Runs one thread's statements, within the budgets. */
#ifndef KOMA_SCRIPT_INTERPRET_H
#define KOMA_SCRIPT_INTERPRET_H

#include "core/world/world.h"

/* After an error or a `finish`, no script runs. */
static inline bool scripts_halted(const koma_world *world)
{
    return world_stopped(world) || world->state.progress.finished;
}

/* Runs a thread that is THREAD_READY until it blocks or ends. */
void interpret(koma_world *world, struct thread *thread);

/* Whether the `walk` that a thread is at is still under way. */
bool interpret_is_walking(koma_world *world, struct thread *thread);

#endif
