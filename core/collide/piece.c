#include "core/collide/piece.h"

enum {
    /* A sweep advances by at least this, and so may miss a graze that is shorter. */
    SWEEP_STRIDE_MIN = KOMA_UNIT / 8,
};

uint32_t shape_piece_count(const struct shape *shape)
{
    if (shape_is_simple(shape))
        return 1;
    return shape->outline.count - (shape->kind != SHAPE_POLYGON);
}

struct piece shape_piece(const struct shape *shape, const koma_vec *points, koma_vec at,
                         uint32_t index)
{
    if (shape_is_simple(shape))
        return piece_of_body(body_of(shape), at);
    if (index + 1 == shape->outline.count) {
        const struct box bounds = box_moved(shape->bounds, at);
        return (struct piece){.a = bounds.min, .b = bounds.max, .kind = PIECE_INSIDE};
    }
    const koma_vec *ends = points + shape->outline.first + index;
    const koma_vec along = vec_direction(vec_sub(ends[1], ends[0]));
    return (struct piece){.a = vec_add(at, ends[0]),
                          .b = vec_add(at, ends[1]),
                          .normal = vec_is_zero(along) ? (koma_vec){0, DIRECTION_ONE}
                                                       : (koma_vec){-along.y, along.x},
                          .kind = PIECE_EDGE,
                          .oneway = shape->oneway};
}

bool shape_encloses(const struct shape *shape, const koma_vec *points, koma_vec point)
{
    if (!box_overlaps(shape->bounds, (struct box){point, point}))
        return false;
    const koma_vec *outline = points + shape->outline.first;
    bool inside = false;
    for (uint32_t i = 1; i < shape->outline.count; i++) {
        const koma_vec a = vec_sub(outline[i - 1], point);
        const koma_vec b = vec_sub(outline[i], point);
        if ((a.y > 0) != (b.y > 0) && (vec_cross(a, b) > 0) == (b.y > 0))
            inside = !inside;
    }
    return inside;
}

koma_fixed edge_side(const struct piece *edge, koma_vec point)
{
    /* From both ends, so that it does not matter which way the edge was drawn. */
    const int64_t twice = vec_dot(vec_sub(point, edge->a), edge->normal) +
                          vec_dot(vec_sub(point, edge->b), edge->normal);
    return (koma_fixed)divide_round(twice, 2 * (int64_t)DIRECTION_ONE);
}

/* ---- Flat sides: the separating axis test ---- */

/* A piece grown by the body, seen along one axis, and the body's centre on that axis. */
struct axis {
    koma_vec direction;
    koma_fixed low, high;
    koma_fixed from, at;
};

/* The shallowest way out, among the sides that the body was outside before. Keeping to those makes
 * it stop at a corner that it runs into, and not slip round. */
static struct meeting meet_axes(const struct axis *axes, uint32_t count)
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
        const struct axis *axis = &axes[i];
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

/* Out of line, like circle_meets_edge, to keep the commoner cases free of its set-up. */
__attribute__((noinline)) static struct meeting meet_flat(const struct piece *piece, koma_vec half,
                                                          koma_vec from, koma_vec at)
{
    const struct box bounds = piece_bounds(piece);
    struct axis axes[3] = {
        {{DIRECTION_ONE, 0}, bounds.min.x - half.x, bounds.max.x + half.x, from.x, at.x},
        {{0, DIRECTION_ONE}, bounds.min.y - half.y, bounds.max.y + half.y, from.y, at.y},
    };
    if (piece->kind != PIECE_EDGE)
        return meet_axes(axes, 2);

    const koma_vec normal = piece->normal;
    const koma_fixed reach = vec_component(half, (koma_vec){abs32(normal.x), abs32(normal.y)});
    axes[2] = (struct axis){normal, -reach, reach, edge_side(piece, from), edge_side(piece, at)};
    return meet_axes(axes, 3);
}

/* ---- Round sides: the nearest point ---- */

/* With `measure`, the depth of two that are apart is minus a lower bound of their distance. That
 * takes a square root, which most callers can do without. */
struct question {
    koma_vec from, at;
    bool measure;
};

/* A circle whose centre is `offset` from a point. */
static inline struct meeting meet_point(koma_vec offset, koma_fixed radius, bool measure)
{
    if (!measure && vec_dot(offset, offset) >= (int64_t)radius * radius)
        return (struct meeting){0};
    if (vec_is_zero(offset))
        return (struct meeting){radius, {0, DIRECTION_ONE}, true};
    const struct polar polar = vec_polar(offset);
    return (struct meeting){radius - polar.length, polar.direction, false};
}

static inline struct meeting meet_corner(koma_vec offset, koma_fixed radius, bool measure)
{
    struct meeting meeting = meet_point(offset, radius, measure);
    meeting.at_corner = true;
    return meeting;
}

static inline struct meeting circle_meets_box(const struct piece *box, koma_fixed radius,
                                              struct question asked)
{
    const koma_vec at = asked.at;
    const koma_vec nearest = {max32(box->a.x, min32(at.x, box->b.x)),
                              max32(box->a.y, min32(at.y, box->b.y))};
    if (vec_is_zero(vec_sub(at, nearest)))
        return meet_flat(box, (koma_vec){radius, radius}, asked.from, at);
    struct meeting meeting = meet_point(vec_sub(at, nearest), radius, asked.measure);
    meeting.at_corner = (at.x != nearest.x) & (at.y != nearest.y);
    return meeting;
}

__attribute__((noinline)) static struct meeting
circle_meets_edge(const struct piece *edge, koma_fixed radius, struct question asked)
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

static inline struct meeting meet_disc(const struct piece *disc, struct body body,
                                       struct question asked)
{
    const koma_fixed radius = (disc->b.x - disc->a.x) / 2;
    const koma_vec centre = {disc->a.x + radius, disc->a.y + radius};
    if (body.round)
        return meet_point(vec_sub(asked.at, centre), radius + body.half.x, asked.measure);
    /* The same as a circle in the body's place, and a box in the disc's. */
    const struct piece box = piece_of_body(body, centre);
    return circle_meets_box(&box, radius, asked);
}

static inline struct meeting meet(const struct piece *piece, struct body body,
                                  struct question asked)
{
    if (piece->kind == PIECE_DISC)
        return meet_disc(piece, body, asked);
    if (!body.round)
        return meet_flat(piece, body.half, asked.from, asked.at);
    if (piece->kind == PIECE_EDGE)
        return circle_meets_edge(piece, body.half.x, asked);
    return circle_meets_box(piece, body.half.x, asked);
}

struct meeting piece_meet(const struct piece *piece, struct body body, koma_vec from, koma_vec at)
{
    return meet(piece, body, (struct question){from, at, false});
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
        *meeting = meet(piece, body, (struct question){from, at, true});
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
