/*
 * Copies of the state, for snapshots and for `restart`.
 *
 * A copy first makes room, and only then writes. So running out of memory leaves `to` as it was,
 * and `to` keeps the room that it had, which saves the next steps from allocating.
 */
#ifndef KOMA_STATE_COPY_H
#define KOMA_STATE_COPY_H

#include "core/state/sim.h"

/* `to` is zeroed, or a state of the same map. False when memory runs out. */
bool state_copy(struct state *to, const struct state *from);
void state_free(struct state *freed);

/* The memory that its arrays take. */
size_t state_bytes(const struct state *from);

/* Both stop the simulation when memory runs out. Call sim_refresh after going back. */
void restart_point_keep(struct sim *sim);
void restart_point_go_back(struct sim *sim);

#endif
