/*
 * Finds the actors in a rectangle, for koma_world_query.
 *
 * The first few queries after anything has moved look at every actor. If more come, the actors are
 * indexed. One that the caller then moves is listed beside the index, so that a loop which queries
 * and moves in turn does not index them all each time.
 */
#ifndef KOMA_WORLD_QUERY_H
#define KOMA_WORLD_QUERY_H

#include "core/collide/broad.h"
#include "core/state/sim.h"

/* Starts zeroed. */
struct query_index {
    uint32_t scans; /* since it was last forgotten */
    bool built;
    struct broad broad; /* a box for each of the scene's actors */
    id_array moved;     /* since it was built; sorted */
};

static inline void query_index_forget(struct query_index *index)
{
    index->scans = 0;
    index->built = false;
}

void query_index_note_move(struct query_index *index, uint32_t id);

/* NULL when memory runs out. */
struct query_index *query_index_create(void);
void query_index_destroy(struct query_index *index);

#endif
