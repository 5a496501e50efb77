/* What becomes of a thread that runs a `restart`, beyond its ending there. */
#ifndef KOMA_SCRIPT_RESTART_LOOP_H
#define KOMA_SCRIPT_RESTART_LOOP_H

#include "core/script/machine.h"

/* `thread` is restarting the whole scene. If it waited across a `go`, it is put back along with the
 * scene, and could do so for ever. So this ends it in the restart point too, unless a player could
 * keep it from restarting again, as with a time limit that can be beaten. */
void restart_loop_break(struct sim *sim, const struct thread *thread);

/* The running thread is restarting its player alone. Nothing triggers an `on start` or an `on join`
 * again then, so this sets `renew_at` for its main loop to begin anew. */
void restart_loop_renew(struct machine *machine);

#endif
