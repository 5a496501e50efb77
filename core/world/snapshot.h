/* Copies of the state: whole for snapshots, and as it was on entry for `restart`. */
#ifndef KOMA_WORLD_SNAPSHOT_H
#define KOMA_WORLD_SNAPSHOT_H

#include "core/world/world.h"

void entry_keep(koma_world *world);

/* The caller refreshes the caches. */
void entry_restore(koma_world *world);

void state_free(struct state *state);

#endif
