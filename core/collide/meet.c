#include "core/collide/meet.h"

enum {
    /* A sweep advances by at least this, and so may miss a graze that is shorter. */
    SWEEP_STRIDE_MIN = KOMA_UNIT / 8,
};

/* A piece grown by the body, seen along one axis, and the body's centre on that axis. */
struct projection {
    koma_vec direction;
    koma_fixed low, high;
    koma_fixed from, at;
};

/* The shallowest way out, among the sides that the body was outside before. Keeping to those makes
 * it stop at a corner that it runs into, and not slip round. */
static struct meeting meet_axes(const struct projection *axes, uint32_t count)
{
    koma_fixed least = INT32_MAX;
    bool entered = false;
    for (uint32_t i = 0; i < count; i++) {
        least = min32(least, min32(axes[i].at - axes[i].low, axes[i].high - axes[i].at));
        entered |= axes[i].from <= axes[i].low || axes[i].from >= axes[i].high;
    }
    if (least <= 0)
        return (struct meeting){.depth = least};

    struct meeting best = {.depth = INT32_MAX};
    for (uint32_t i = 0; i < count; i++) {
        const struct projection *axis = &axes[i];
        if (entered && axis->from > axis->low && axis->from < axis->high)
            continue;
        const koma_fixed side = entered ? axis->from : axis->at;
        const bool low_side = side - axis->low < axis->high - side;
        const koma_fixed depth = low_side ? axis->at - axis->low : axis->high - axis->at;
        const koma_vec normal = low_side ? vec_negate(axis->direction) : axis->direction;
        if (depth < best.depth)
            best = (struct meeting){depth, normal, false};
        else if (depth == best.depth && !vec_equal(normal, best.normal))
            best.at_corner = true;
    }
    return best;
}

struct meeting meet_flat(const struct piece *piece, koma_vec half, koma_vec from, koma_vec at)
{
    const struct box bounds = piece_bounds(piece);
    struct projection axes[3] = {
        {{DIRECTION_ONE, 0}, bounds.min.x - half.x, bounds.max.x + half.x, from.x, at.x},
        {{0, DIRECTION_ONE}, bounds.min.y - half.y, bounds.max.y + half.y, from.y, at.y},
    };
    if (piece->kind != PIECE_EDGE)
        return meet_axes(axes, 2);

    const koma_vec normal = piece->normal;
    const koma_fixed reach = vec_component(half, (koma_vec){abs32(normal.x), abs32(normal.y)});
    axes[2] =
        (struct projection){normal, -reach, reach, edge_side(piece, from), edge_side(piece, at)};
    return meet_axes(axes, 3);
}

static struct meeting meet_corner(koma_vec offset, koma_fixed radius, bool measure)
{
    struct meeting meeting = meet_point(offset, radius, measure);
    meeting.at_corner = true;
    return meeting;
}

struct meeting circle_meets_edge(const struct piece *edge, koma_fixed radius,
                                 struct meet_question asked)
{
    const koma_vec along = vec_sub(edge->b, edge->a);
    if (vec_dot(vec_sub(asked.at, edge->a), along) <= 0)
        return meet_corner(vec_sub(asked.at, edge->a), radius, asked.measure);
    if (vec_dot(vec_sub(asked.at, edge->b), along) >= 0)
        return meet_corner(vec_sub(asked.at, edge->b), radius, asked.measure);
    const koma_fixed side = edge_side(edge, asked.at);
    return (struct meeting){radius - abs32(side),
                            side < 0 ? vec_negate(edge->normal) : edge->normal, false};
}

/* Conservative advancement: the body can safely go as far as the gap. The gap to a convex piece
 * shrinks and then grows, so the search ends when it stops shrinking. */
int32_t piece_sweep(const struct piece *piece, struct body body, koma_vec from, koma_vec to,
                    struct meeting *meeting)
{
    if (!box_overlaps(body_path_bounds(body, from, to), piece_bounds(piece)))
        return -1;
    const koma_vec path = vec_sub(to, from);
    const koma_fixed length = vec_length(path);
    koma_fixed gone = 0;
    koma_fixed gap = INT32_MAX;
    for (koma_vec at = from;; at = vec_add(from, vec_scale(path, gone, length))) {
        *meeting = meet(piece, body, (struct meet_question){from, at, true});
        if (meeting->depth > 0)
            return gone ? (int32_t)((int64_t)gone * SWEEP_END / length) : 0;
        if (gone == length)
            return -1;
        /* Rounding can hide a very slow approach, so the end is always tried. */
        const bool nearer = -meeting->depth < gap;
        gap = -meeting->depth;
        gone += nearer ? min32(max32(gap + 1, SWEEP_STRIDE_MIN), length - gone) : length - gone;
    }
}
