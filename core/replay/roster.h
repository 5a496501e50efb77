/*
 * Finds a map's placed actors from outside it, where ids mean nothing. An actor is known by its
 * scene and name, or with no name by its kind and where it is placed: `coin@112,48`.
 */
#ifndef KOMA_REPLAY_ROSTER_H
#define KOMA_REPLAY_ROSTER_H

#include "core/base/buffer.h"
#include "core/world/world.h"

struct roster {
    ARRAY(struct roster_entry) entries; /* the unnamed actors, sorted */
};

/* False when memory runs out. */
bool roster_init(struct roster *roster, const koma_map *map);
void roster_free(struct roster *roster);

/* The id of an unnamed actor, or NONE. `kind` may be NONE. Actors that are placed alike are given
 * out in turn, each once. */
uint32_t roster_claim(struct roster *roster, uint32_t scene, uint32_t kind, koma_vec at);

static inline bool roster_is_placed(const koma_world *world, uint32_t id)
{
    return id < world->map->placements.count;
}

/* Appends what an actor is known by. A spawned one is known by its kind and id: `shot#12`. */
void roster_write_name(const koma_world *world, uint32_t id, struct buffer *out);

#endif
