/*
 * The broad phase: which boxes overlap.
 *
 * Boxes are sorted by size into layers, so a few huge boxes do not coarsen the grid of a crowd.
 * Each layer is a uniform grid whose cells are twice as wide as its largest box. A box is listed in
 * the two cells by two that hold the top left corner of any box of the layer that overlaps it. So
 * one list, which is in order of index, has all that such a box can overlap.
 *
 * A layer's cells wrap round a table that is sized by the number of boxes, so an empty scene costs
 * nothing however large it is.
 */
#ifndef KOMA_COLLIDE_BROAD_H
#define KOMA_COLLIDE_BROAD_H

#include "core/base/array.h"
#include "core/base/fixed.h"

enum {
    /* Layer n holds boxes whose longer side is at most 4^n tiles; the last holds the rest. */
    BROAD_LAYERS = 6,
    /* For pairs the lowest may go up to this, which holds the path of a body that is a tile wide.
     */
    BROAD_SMALL_SIDE = KOMA_TILE + KOMA_TILE / 4,
    /* How many boxes of one layer a box is paired with, at most. */
    BROAD_PILE_MAX = 16,
};

struct broad_layer {
    koma_fixed side;    /* at least that of its largest box */
    uint32_t per_step;  /* cells in a step of length, as a fraction of 2^32 */
    uint32_t row_cells; /* from a cell to the one below */
    uint32_t first_cell, cell_mask;
};

typedef ARRAY(uint32_t) index_array;

/* A link is four times a box's index, plus which of its four lists it is in. NONE ends a list. */
struct broad {
    ARRAY(struct box) boxes; /* filled in by the caller */
    index_array cells;       /* the first link of each */
    index_array next;        /* by link */
    index_array found;
    struct broad_layer layers[BROAD_LAYERS];
    index_array members[BROAD_LAYERS]; /* each layer's boxes, in order */
    uint64_t work;                     /* counts the boxes looked at */
};

struct pair {
    uint32_t low, high;
};

typedef ARRAY(struct pair) pair_array;

static inline uint32_t batch_size(uint32_t left, uint32_t most)
{
    return left < most ? left : most;
}

/* These are false when memory runs out. `width` is the scene's, and only affects speed. */

/* Makes `boxes` ready for broad_query. */
bool broad_index(struct broad *broad, koma_fixed width);

/* Leaves in `found` the boxes that overlap `box`, in order of index. */
bool broad_query(struct broad *broad, struct box box);

/* The overlapping pairs of `boxes`, in no fixed order. Each box is paired with those of its layer
 * that have lower indices, and with those of the layers above: in a pile, with the highest
 * BROAD_PILE_MAX of each layer. Box 0 is paired with all that it overlaps. The lowest layer is for
 * sides of up to `small`, which is at least a tile. Gives up once `work` passes `work_max`. */
bool broad_pairs(struct broad *broad, koma_fixed width, koma_fixed small, uint64_t work_max,
                 pair_array *pairs);

void broad_free(struct broad *broad);

#endif
