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

static inline bool was_outside(const struct projection *axis)
{
    return (axis->from <= axis->low) | (axis->from >= axis->high);
}

/* The shallowest way out, among the sides that the body was outside before. Keeping to those makes
 * it stop at a corner that it runs into, and not slip round. */
ALWAYS_INLINE struct meeting meet_axes(const struct projection *axes, uint32_t count)
{
    koma_fixed least = INT32_MAX;
    bool entered = false;
#pragma GCC unroll 3
    for (uint32_t i = 0; i < count; i++) {
        least = min32(least, min32(axes[i].at - axes[i].low, axes[i].high - axes[i].at));
        entered |= was_outside(&axes[i]);
    }
    if (least <= 0)
        return (struct meeting){.depth = least};

    struct meeting best = {.depth = INT32_MAX};
#pragma GCC unroll 3
    for (uint32_t i = 0; i < count; i++) {
        const struct projection *axis = &axes[i];
        if (entered & !was_outside(axis))
            continue;
        const koma_fixed side = entered ? axis->from : axis->at;
        const koma_fixed sign = side - axis->low < axis->high - side ? -1 : 1;
        const koma_fixed depth = sign < 0 ? axis->at - axis->low : axis->high - axis->at;
        const koma_vec normal = {sign * axis->direction.x, sign * axis->direction.y};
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

    const koma_fixed reach = edge_reach(piece, half);
    axes[2] = (struct projection){piece->normal, -reach, reach, edge_side(piece, from),
                                  edge_side(piece, at)};
    return meet_axes(axes, 3);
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
        *meeting = meet(piece, body, from, at, true);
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
