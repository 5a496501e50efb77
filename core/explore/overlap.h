/* Whether shapes overlap, for the invariants. It shares no geometry with core/collide, so that a
 * mistake there cannot hide itself. It answers only yes or no, and forgives a few steps of
 * rounding.
 */
#ifndef KOMA_EXPLORE_OVERLAP_H
#define KOMA_EXPLORE_OVERLAP_H

#include "core/map/shape.h"

/* A shape somewhere. */
struct placed {
    const struct shape *shape;
    const koma_vec *points; /* the map's */
    koma_vec at;
};

/* `body` is a rectangle or a circle. */
bool overlap_body(struct placed body, struct placed wall);

/* Whether a point that goes straight from `from` to `to` goes through a wall; through a one-way
 * segment, only against its way. */
bool overlap_path(koma_vec from, koma_vec to, struct placed wall);

#endif
