/*
 * The narrow phase: how a body meets a piece. Flat sides meet by the separating axis test, and
 * round ones by the nearest point. Callers check bounding boxes first, which keeps distances small
 * enough for 64-bit products.
 */
#ifndef KOMA_COLLIDE_MEET_H
#define KOMA_COLLIDE_MEET_H

#include "core/base/root.h"
#include "core/collide/piece.h"

struct meeting {
    /* How far the body must go along `normal` to be clear. Unless it is positive they are apart,
     * and the rest is not set. */
    koma_fixed depth;
    koma_vec normal;
    bool at_corner; /* so a neighbouring piece's flat side may be the truer surface */
};

enum {
    SWEEP_END = 1 << 16
};

struct meeting meet_flat(const struct piece *piece, koma_vec half, koma_vec from, koma_vec at);

/* A crowd spends much of its time in these, so they are inlined. With `measure`, the depth of two
 * that are apart is minus a lower bound of their distance. That takes a square root, which most
 * callers can do without. */

/* A circle whose centre is `offset` from a point. */
ALWAYS_INLINE struct meeting meet_point(koma_vec offset, koma_fixed radius, bool measure)
{
    if (!measure && vec_dot(offset, offset) >= (int64_t)radius * radius)
        return (struct meeting){0};
    if (vec_is_zero(offset))
        return (struct meeting){radius, {0, DIRECTION_ONE}, true};
    const struct polar polar = vec_split(offset);
    return (struct meeting){radius - polar.length, polar.direction, false};
}

ALWAYS_INLINE struct meeting circle_meets_box(const struct piece *box, koma_fixed radius,
                                              koma_vec from, koma_vec at, bool measure)
{
    const koma_vec nearest = {max32(box->a.x, min32(at.x, box->b.x)),
                              max32(box->a.y, min32(at.y, box->b.y))};
    if (vec_is_zero(vec_sub(at, nearest)))
        return meet_flat(box, (koma_vec){radius, radius}, from, at);
    struct meeting meeting = meet_point(vec_sub(at, nearest), radius, measure);
    meeting.at_corner = (at.x != nearest.x) & (at.y != nearest.y);
    return meeting;
}

ALWAYS_INLINE struct meeting circle_meets_edge(const struct piece *edge, koma_fixed radius,
                                               koma_vec at, bool measure)
{
    const koma_vec along = vec_sub(edge->b, edge->a);
    const int64_t progress = vec_dot(vec_sub(at, edge->a), along);
    if (progress <= 0 || progress >= vec_dot(along, along)) {
        const koma_vec *end = progress <= 0 ? &edge->a : &edge->b;
        struct meeting meeting = meet_point(vec_sub(at, *end), radius, measure);
        meeting.at_corner = true;
        return meeting;
    }
    const koma_fixed side = edge_side(edge, at);
    /* The side is a coin toss, and with_sign_of on both axes would become a branch. */
    const koma_fixed sign = 1 - 2 * (side < 0);
    const koma_vec normal = {sign * edge->normal.x, sign * edge->normal.y};
    return (struct meeting){radius - abs32(side), normal, false};
}

ALWAYS_INLINE struct meeting meet_disc(const struct piece *disc, struct body body, koma_vec from,
                                       koma_vec at, bool measure)
{
    const koma_fixed radius = (disc->b.x - disc->a.x) / 2;
    const koma_vec centre = {disc->a.x + radius, disc->a.y + radius};
    if (body.round)
        return meet_point(vec_sub(at, centre), radius + body.half.x, measure);
    /* The same as a circle in the body's place, and a box in the disc's. */
    const struct piece box = piece_of_body(body, centre);
    return circle_meets_box(&box, radius, from, at, measure);
}

ALWAYS_INLINE struct meeting meet(const struct piece *piece, struct body body, koma_vec from,
                                  koma_vec at, bool measure)
{
    if (piece->kind == PIECE_DISC)
        return meet_disc(piece, body, from, at, measure);
    if (!body.round)
        return meet_flat(piece, (koma_vec){body.half.x, body.half.y}, from, at);
    if (piece->kind == PIECE_EDGE)
        return circle_meets_edge(piece, body.half.x, at, measure);
    return circle_meets_box(piece, body.half.x, from, at, measure);
}

/* A body at `at` that has just come from `from`, which tells the side that it entered by. */
ALWAYS_INLINE struct meeting piece_meet(const struct piece *piece, struct body body, koma_vec from,
                                        koma_vec at)
{
    return meet(piece, body, from, at, false);
}

/* The first overlap on a straight path: its time, from 0 to SWEEP_END, or -1 for none. */
int32_t piece_sweep(const struct piece *piece, struct body body, koma_vec from, koma_vec to,
                    struct meeting *meeting);

#endif
