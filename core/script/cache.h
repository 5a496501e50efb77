/* Scratch space for running scripts. It follows from the state, and is in no snapshot. */
#ifndef KOMA_SCRIPT_CACHE_H
#define KOMA_SCRIPT_CACHE_H

#include "core/base/table.h"
#include "core/script/census.h"
#include "core/world/world.h"

struct polled_actor {
    uint32_t id, traits;
};

struct script_cache {
    /* The actors that have `on every` or `on press`, as of `cast_version`. */
    ARRAY(struct polled_actor) polled;
    uint32_t cast_version;
    bool has_polled;

    /* Within one tick. */
    struct census census;
    struct table thread_index; /* by handler and `self`; it is filled in only when needed */
    uint32_t indexed_threads;
    uint32_t statements_run, nodes_run, tiles_changed;

    ARRAY(char) message; /* what koma_world_message returns */
};

/* NULL, having stopped the world, when memory runs out. */
struct script_cache *script_cache_of(koma_world *world);
void script_cache_destroy(struct script_cache *cache);

#endif
