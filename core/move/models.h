/* The movement models. Each sets an actor's velocity and facing; collision then moves it. */
#ifndef KOMA_MOVE_MODELS_H
#define KOMA_MOVE_MODELS_H

#include "core/move/command.h"
#include "core/world/world.h"

/* Steers every mover, from the positions at the start of the tick. Call physics_prepare first. */
void movers_steer(koma_world *world);

/* An actor's speed as dashing, the share and bumps leave it. */
koma_fixed model_speed(const struct actor *actor, const struct command *command, uint8_t share);

void model_walk(const koma_world *world, uint32_t id, const struct command *command);
void model_accel(const koma_world *world, uint32_t id, const struct command *command);
void model_thrust(const koma_world *world, uint32_t id, const struct command *command);

#endif
