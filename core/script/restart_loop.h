/* A thread that waits across a `go` is part of the restart point. If it goes on to a `restart`, it
 * is put back along with the scene, and could restart that for ever. */
#ifndef KOMA_SCRIPT_RESTART_LOOP_H
#define KOMA_SCRIPT_RESTART_LOOP_H

#include "core/state/sim.h"

/* `thread` is restarting the whole scene. Ends it in the restart point too, unless a player could
 * keep it from doing so again, as with a time limit that can be beaten. */
void restart_loop_break(struct sim *sim, const struct thread *thread);

#endif
