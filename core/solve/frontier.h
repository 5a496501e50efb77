/*
 * The candidates that the best-first search has yet to try, and their order.
 *
 * Each waits in one queue for each feature, and costs more there the more often its situation has
 * come up. A ranked feature has a queue for each scene and rank. The highest ranks get most turns,
 * but every rank gets some, because the way that has got furthest may be stuck.
 */
#ifndef KOMA_SOLVE_FRONTIER_H
#define KOMA_SOLVE_FRONTIER_H

#include "core/base/heap.h"
#include "core/solve/candidates.h"
#include "core/solve/features.h"
#include "core/solve/key_set.h"

/* One feature's queue for a scene and a rank. */
struct tier {
    uint32_t rank, turns;
    key_heap queue;
};

struct tiers {
    ARRAY(struct tier) list;
    struct key_set keys;
    uint32_t top_rank;
};

struct frontier_entry {
    struct candidate candidate;
    uint32_t node; /* that it starts from; NONE once it has been taken */
};

struct frontier {
    ARRAY(struct frontier_entry) entries;
    struct tiers tiers[FEATURE_COUNT];
    key_heap last_resorts;
    uint16_t *counts;     /* by situation */
    struct key_set facts; /* in the order in which they were first seen */
    uint32_t turns;
    size_t queued; /* in all queues together */
};

/* False when memory runs out. Free it either way. */
bool frontier_init(struct frontier *frontier);

/* Fills in the part of a new state's features that depends on the states before it. False when
 * memory runs out. */
bool frontier_note_facts(struct frontier *frontier, const uint32_t *facts, uint32_t count,
                         struct features *features);

/* Adds candidates that start from a node. False when memory runs out. */
bool frontier_add(struct frontier *frontier, uint32_t node, const struct features *features,
                  const struct candidate *candidates, uint32_t count);

/* False if none is left but last resorts. */
bool frontier_take(struct frontier *frontier, struct frontier_entry *entry);
bool frontier_take_last_resort(struct frontier *frontier, struct frontier_entry *entry);

size_t frontier_bytes(const struct frontier *frontier);
void frontier_free(struct frontier *frontier);

#endif
