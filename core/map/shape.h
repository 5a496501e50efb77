/* An actor's shape, relative to its position. */
#ifndef KOMA_MAP_SHAPE_H
#define KOMA_MAP_SHAPE_H

#include "core/base/array.h"
#include "core/base/fixed.h"

typedef ARRAY(koma_vec) point_array;

struct shape {
    koma_shape_kind kind;
    bool oneway;
    koma_vec half;       /* rectangle and circle: half the width and height */
    struct span points;  /* the others: as the map gives them */
    struct span outline; /* the others: the line that collides; a polygon's ends where it starts */
    struct box bounds;
};

/* Only these can move. */
static inline bool shape_is_simple(const struct shape *shape)
{
    return shape->kind == KOMA_SHAPE_RECT || shape->kind == KOMA_SHAPE_CIRCLE;
}

/* Works out `outline`, which it adds to `points`, and `bounds`. False when memory runs out. */
bool shape_finish(struct shape *shape, point_array *points);

#endif
