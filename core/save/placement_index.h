/*
 * Finds a map's placed actors from outside it, where ids mean nothing. An actor is known by its
 * scene and name, or with no name by its kind and where it is placed: `coin@112,48`.
 */
#ifndef KOMA_SAVE_PLACEMENT_INDEX_H
#define KOMA_SAVE_PLACEMENT_INDEX_H

#include "core/base/buffer.h"
#include "core/state/sim.h"

struct placement_index {
    ARRAY(struct placement_entry) entries; /* the unnamed actors, sorted */
};

/* False when memory runs out. */
bool placement_index_init(struct placement_index *placements, const koma_map *map);
void placement_index_free(struct placement_index *placements);

/* The id of an unnamed actor, or NONE. `kind` may be NONE. Actors that are placed alike are given
 * out in turn, each once. */
uint32_t placement_index_claim(struct placement_index *placements, uint32_t scene, uint32_t kind,
                               koma_vec at);

/* The same, for the `twin`-th of those that are placed alike, counted from 0. */
uint32_t placement_index_find(const struct placement_index *placements, uint32_t scene,
                              uint32_t kind, koma_vec at, uint32_t twin);

/* Writes, by id, which twin each unnamed actor is. */
void placement_index_twins(const struct placement_index *placements, uint32_t *twins);

/* Appends what an actor is known by. A spawned one is known by its kind and id: `shot#12`. */
void actor_write_name(const struct sim *sim, uint32_t id, struct buffer *out);

#endif
