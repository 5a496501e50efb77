/*
 * The tiles that have had no room for an actor while a batch of buried ones is set right.
 *
 * Walls stay and actors only arrive meanwhile, so a tile that is closed to one actor is closed to
 * all later ones that are like it. Without this, each actor of a pile would try again every tile
 * that those before it took.
 */
#ifndef KOMA_COLLIDE_CLOSED_TILES_H
#define KOMA_COLLIDE_CLOSED_TILES_H

#include "core/state/sim.h"

/* For one sort of actor. */
struct closed_tiles {
    const struct traits *traits;
    bool on_grid;
    int32_t rings;              /* how far around itself the last actor had to look */
    ARRAY(uint32_t) row_starts; /* in `bits`, or NONE for a row with none closed */
    ARRAY(uint64_t) bits;
};

enum {
    CLOSED_SORTS_MAX = 64
};

/* Start with `count` at 0. */
struct closed_sorts {
    uint32_t count; /* that have been met; past the most, a new sort takes the oldest one's place */
    struct closed_tiles at[CLOSED_SORTS_MAX];
};

struct closed_tiles *closed_tiles_for(struct closed_sorts *sorts, const struct traits *traits,
                                      bool on_grid);
void closed_sorts_free(struct closed_sorts *sorts);

/* False when memory runs out. */
bool closed_tiles_add(struct closed_tiles *closed, const struct scene *scene, koma_vec tile);

/* The first column that is not closed, from a tile of the scene on, going by `step`: 1 or -1. If
 * there is none as far as the column `last`, it is some column beyond that. */
int32_t closed_tiles_skip(const struct closed_tiles *closed, koma_vec tile, int32_t step,
                          int32_t last);

#endif
