/* Calls a game's rules in C. */
#ifndef KOMA_WORLD_RULES_H
#define KOMA_WORLD_RULES_H

#include "core/world/world.h"

/* Both do nothing once the world has stopped. `context` is the world. */
void rules_run_tick(koma_world *world);
void rules_run_model(void *context, const struct mover *mover, koma_model model);

#endif
