/* Walks to a place or an actor, which a click or a script sets and any model can make. */
#ifndef KOMA_MOVE_ERRAND_H
#define KOMA_MOVE_ERRAND_H

#include "core/move/command.h"
#include "core/world/world.h"

/* Replaces the actor's errand. It goes to `target` if that is not NONE, and else to `goal`.
 * ACTOR_ON_ERRAND stays set until it arrives, gives up, or is no longer present; it is never set
 * on an actor that cannot go. */
void errand_start(koma_world *world, uint32_t id, koma_vec goal, uint32_t target, bool scripted);
void errand_cancel(koma_world *world, uint32_t id);

/* Points this tick's command along the errand, or ends it. Returns the model to move by. */
koma_model errand_steer(koma_world *world, uint32_t id, struct command *command);

/* Drops the errands that have ended from the list, in one pass. */
void errands_sweep(koma_world *world);

/* Or NULL. */
struct errand *errand_find(const koma_world *world, uint32_t id);

#endif
