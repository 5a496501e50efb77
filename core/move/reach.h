/* Which actors a player can act on from where it stands. Walls stop a reach, unless the actor has a
 * `reach` of its own, as a shopkeeper behind a counter does. */
#ifndef KOMA_MOVE_REACH_H
#define KOMA_MOVE_REACH_H

#include "core/collide/physics.h"

enum {
    PROBE_LENGTH = 32 * KOMA_UNIT
};

/* How far from an actor a player can act on it. */
koma_fixed actor_reach(const struct sim *sim, uint32_t id);

/* Whether walls shut a player off from all of an actor that is within `range` of its centre.
 * The fixtures must be indexed, as physics_prepare leaves them. */
bool reach_is_blocked(struct physics *physics, uint32_t player, uint32_t target, koma_fixed range);

/* Whether a player at `at` could act on an actor: it is near enough, and not shut off. */
bool reach_finds(struct physics *physics, uint32_t player, koma_vec at, uint32_t target);

#endif
