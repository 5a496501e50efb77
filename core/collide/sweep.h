/* When a body on a straight path meets an actor. */
#ifndef KOMA_COLLIDE_SWEEP_H
#define KOMA_COLLIDE_SWEEP_H

#include "core/collide/meet.h"
#include "core/state/sim.h"

/* Like piece_sweep, for any actor's piece: a polygon's inside is met where the path starts. */
int32_t actor_piece_sweep(const struct sim *sim, const struct piece *piece, struct body body,
                          koma_vec from, koma_vec to, struct meeting *meeting);

/* The time at which a body on a straight path first overlaps an actor, or -1. */
int32_t actor_sweep(const struct sim *sim, uint32_t id, struct body body, koma_vec from,
                    koma_vec to);

#endif
