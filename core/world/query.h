/*
 * Finds the actors in a rectangle, for koma_world_query.
 *
 * The first few queries after anything has moved look at every actor. If more come, the actors are
 * indexed. A loop that queries and moves in turn must not index them all each time. So after a
 * short move, queries just look that much wider, and an actor that has gone far is listed beside
 * the index.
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
    id_array moved;     /* far, since it was built; sorted */
    koma_fixed drift;   /* the furthest that any other has gone from its box */
};

static inline void query_index_forget(struct query_index *index)
{
    index->scans = 0;
    index->built = false;
}

void query_index_note_move(struct query_index *index, const struct sim *sim, uint32_t id);

/* NULL when memory runs out. */
struct query_index *query_index_create(void);
void query_index_destroy(struct query_index *index);

#endif
