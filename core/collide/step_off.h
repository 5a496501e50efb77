/*
 * A grid step leaves what is behind it before it touches what is ahead. A crate that is pushed from
 * one mark to the next then never counts for both.
 */
#ifndef KOMA_COLLIDE_STEP_OFF_H
#define KOMA_COLLIDE_STEP_OFF_H

#include "core/collide/physics.h"

/* Whether an actor in mid-step has left a piece, though it may still overlap it. It has come from
 * `from` in this tick, and `near` has all the pieces on that path. */
bool step_has_left(struct physics *physics, uint32_t id, koma_vec from, const piece_array *near,
                   const struct piece *piece);

#endif
