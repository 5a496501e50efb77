/* What collides. A body is the shape of something that moves, and a piece is a convex part of any
 * shape. */
#ifndef KOMA_COLLIDE_PIECE_H
#define KOMA_COLLIDE_PIECE_H

#include "core/collide/axes.h"
#include "core/map/shape.h"

enum {
    /* More than rounding can add to a distance from an edge's line. */
    EDGE_ROUNDING_STEPS = 3
};

struct body {
    koma_vec half;
    bool round;
};

enum piece_kind {
    PIECE_BOX,
    PIECE_DISC,
    PIECE_EDGE,
    PIECE_INSIDE, /* of a polygon; only its edges can be met */
};

struct piece {
    koma_vec a, b;   /* an edge's ends, or the corners of any other's bounds */
    koma_vec normal; /* an edge's direction, turned a quarter clockwise */
    uint32_t owner;  /* as a contact's `other` */
    uint16_t kind;   /* an enum piece_kind */
    bool solid, oneway;
};

static inline struct body body_of(const struct shape *shape)
{
    return (struct body){shape->half, shape->kind == KOMA_SHAPE_CIRCLE};
}

static inline struct box body_path_bounds(struct body body, koma_vec from, koma_vec to)
{
    /* Every mover needs this in every tick, so it does both axes at once. */
    const union axes start = {from};
    const union axes end = {to};
    const union axes half = {body.half};
    const union axes back = {.both = (end.both - start.both) & (end.both < start.both)};
    const union axes min = {.both = start.both + back.both - half.both};
    const union axes max = {.both = end.both - back.both + half.both};
    return (struct box){min.vec, max.vec};
}

/* A path's bounds are centred between its ends, so its end gives back the way that it went. */
static inline koma_vec path_travel(struct box bounds, koma_vec end)
{
    return vec_add(vec_sub(end, bounds.min), vec_sub(end, bounds.max));
}

static inline struct piece piece_of_body(struct body body, koma_vec at)
{
    return (struct piece){.a = vec_sub(at, body.half),
                          .b = vec_add(at, body.half),
                          .kind = body.round ? PIECE_DISC : PIECE_BOX};
}

static inline struct box piece_bounds(const struct piece *piece)
{
    return box_between(piece->a, piece->b);
}

uint32_t shape_piece_count(const struct shape *shape);
struct piece shape_piece(const struct shape *shape, const koma_vec *points, koma_vec at,
                         uint32_t index);

/* Whether a polygon holds a point, given relative to the polygon's position. */
bool shape_encloses(const struct shape *shape, const koma_vec *points, koma_vec point);

/* How far a point lies from an edge's line, on the side of its normal. */
static inline koma_fixed edge_side(const struct piece *edge, koma_vec point)
{
    /* From both ends, so that it does not matter which way the edge was drawn. */
    const int64_t twice = (2 * (int64_t)point.x - edge->a.x - edge->b.x) * edge->normal.x +
                          (2 * (int64_t)point.y - edge->a.y - edge->b.y) * edge->normal.y;
    return (koma_fixed)shift_round(twice, DIRECTION_BITS + 1);
}

/* How far a box with those half sides reaches from its centre, along an edge's normal. */
static inline koma_fixed edge_reach(const struct piece *edge, koma_vec half)
{
    return vec_component(half, (koma_vec){abs32(edge->normal.x), abs32(edge->normal.y)});
}

/* Whether a piece is an edge whose line misses the box. A slanted edge's bounds overlap many that
 * it misses. */
static inline bool edge_passes_by(const struct piece *piece, struct box box)
{
    const koma_vec half = {(box.max.x - box.min.x) >> 1, (box.max.y - box.min.y) >> 1};
    const koma_fixed gap =
        abs32(edge_side(piece, vec_add(box.min, half))) - edge_reach(piece, half);
    return (piece->kind == PIECE_EDGE) & (gap > EDGE_ROUNDING_STEPS);
}

#endif
