/* What a world's tick asks of scripts and the message window. */
#ifndef KOMA_SCRIPT_RUN_H
#define KOMA_SCRIPT_RUN_H

#include "core/world/digest.h"
#include "core/world/world.h"

/* Advances the window by one tick. True if it has taken this tick's input from the player. */
bool window_advance(koma_world *world);

/* Triggers handlers from the tick's touches, buttons, timers and `requests.acted_on`, then runs the
 * scripts that can run. */
void scripts_run(koma_world *world);

bool scripts_can_act_on(const koma_world *world, uint32_t id);

/* Adds nothing for a world in which no script or window is at work. */
void scripts_digest(const koma_world *world, struct digest *digest);

void script_cache_destroy(struct script_cache *cache);

#endif
