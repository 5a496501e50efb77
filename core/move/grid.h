/* The grid model. A step under way needs no state of its own: it goes the way of the velocity, and
 * ends on the next tile centre. */
#ifndef KOMA_MOVE_GRID_H
#define KOMA_MOVE_GRID_H

#include "core/move/command.h"
#include "core/world/world.h"

/* Call first and last in a tick's steering. */
void grid_begin_tick(koma_world *world);
void grid_start_pushes(koma_world *world);

/* For a stepping actor. False if the step is over. */
bool grid_continue_step(struct actor *actor);

/* For an actor at rest. */
void grid_steer(koma_world *world, uint32_t id, const struct command *command);

/* The tile that a step is from, as `min`, and to, as `max`. With no step, both are the actor's. */
struct box grid_step_tiles(const struct actor *actor);

#endif
