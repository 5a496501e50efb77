/* What a world's tick asks of scripts. */
#ifndef KOMA_SCRIPT_RUN_H
#define KOMA_SCRIPT_RUN_H

#include "core/script/scripts.h"

/* Triggers handlers from the tick's touches, buttons, timers and players' actions, then runs the
 * scripts that can run. */
void scripts_run(struct scripts *scripts);

/* For a scene that a `go` leaves just as a visit has come back to it. */
void scripts_run_departure(struct scripts *scripts);

/* Those players, who are about to restart alone, leave all that they touch. */
void scripts_run_withdrawal(struct scripts *scripts, uint64_t players);

/* Outside any tick, runs `on leave` for the contacts that have ended. */
void scripts_run_leaves(struct scripts *scripts);

#endif
