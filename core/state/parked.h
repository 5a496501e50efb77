/*
 * The contacts of scenes that are not running. They are parked so that a crate left on a mark is
 * still on it when the player comes back, and does not touch it again.
 *
 * For one step, the contacts of the scene just left keep their phases, and the players' are among
 * them, so that koma_world_next_touch can report them.
 */
#ifndef KOMA_STATE_PARKED_H
#define KOMA_STATE_PARKED_H

#include "core/state/sim.h"

/* Parks the current scene's contacts, and puts those of `scene` in their place. */
void parked_swap(struct sim *sim, uint32_t scene);

/* Once the step that left a scene has been reported, drops the contacts that ended in it, and the
 * players'. */
void parked_settle(struct sim *sim);

#endif
