/* What a world's tick asks of scripts. */
#ifndef KOMA_SCRIPT_RUN_H
#define KOMA_SCRIPT_RUN_H

#include "core/world/world.h"

/* Triggers handlers from the tick's touches, buttons, timers and `requests.acted_on`, then runs the
 * scripts that can run. */
void scripts_run(koma_world *world);

bool scripts_can_act_on(const koma_world *world, uint32_t id);

#endif
