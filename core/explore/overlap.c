/* Every test compares bounding boxes first, which keeps the products within 64 bits. */
#include "core/explore/overlap.h"

enum {
    SLACK_STEPS = 4
};

/* A box with a rim: a rectangle has no rim, and a circle is nothing else. */
struct blob {
    koma_vec core;
    koma_fixed rim;
};

static struct blob blob_of(const struct shape *shape, koma_fixed less)
{
    if (shape->kind == KOMA_SHAPE_CIRCLE)
        return (struct blob){.rim = shape->half.x - less};
    return (struct blob){.core = {shape->half.x - less, shape->half.y - less}};
}

static struct box blob_bounds(struct blob blob)
{
    return box_around((koma_vec){0, 0}, vec_add(blob.core, (koma_vec){blob.rim, blob.rim}));
}

static bool blob_holds(struct blob blob, koma_vec point)
{
    if (!box_overlaps(blob_bounds(blob), (struct box){point, point}))
        return false;
    const koma_vec out = {max32(abs32(point.x) - blob.core.x, 0),
                          max32(abs32(point.y) - blob.core.y, 0)};
    return vec_dot(out, out) <= (int64_t)blob.rim * blob.rim;
}

/* For a rectangle or a circle at the origin. */
static bool blob_meets_line(struct blob blob, koma_vec a, koma_vec b)
{
    if (!box_overlaps(blob_bounds(blob), box_between(a, b)))
        return false;
    const koma_vec along = vec_sub(b, a);
    const int64_t off = llabs(vec_cross(along, a));
    if (blob.rim == 0)
        return off < vec_dot(blob.core, (koma_vec){abs32(along.y), abs32(along.x)});
    if (vec_dot(a, along) >= 0 || vec_dot(b, along) <= 0)
        return blob_holds(blob, a) || blob_holds(blob, b);
    return off < (int64_t)blob.rim * vec_length(along);
}

/* Positive on the side that a one-way segment leads to; 0 for too near to tell. */
static int32_t side_of(koma_vec a, koma_vec b, koma_vec point)
{
    const koma_vec along = vec_sub(b, a);
    const int64_t off = vec_cross(along, vec_sub(point, a));
    return llabs(off) > (int64_t)SLACK_STEPS * vec_extent(along) ? sign32(off) : 0;
}

static const koma_vec *outline_of(struct placed wall)
{
    return wall.points + wall.shape->outline.first;
}

/* Counts the edges that cross a ray going east. */
static bool polygon_holds(struct placed wall, koma_vec point)
{
    const koma_vec *outline = outline_of(wall);
    bool inside = false;
    for (uint32_t i = 1; i < wall.shape->outline.count; i++) {
        const koma_vec a = outline[i - 1];
        const koma_vec b = outline[i];
        if ((a.y <= point.y) != (b.y <= point.y))
            inside ^= side_of(a, b, point) == sign32(b.y - a.y);
    }
    return inside;
}

bool overlap_body(struct placed body, struct placed wall)
{
    const struct blob blob = blob_of(body.shape, SLACK_STEPS);
    const koma_vec centre = vec_sub(body.at, wall.at);
    if (wall.shape->oneway || !box_overlaps(box_moved(body.shape->bounds, body.at),
                                            box_moved(wall.shape->bounds, wall.at)))
        return false;
    if (shape_is_simple(wall.shape)) {
        const struct blob other = blob_of(wall.shape, 0);
        return blob_holds((struct blob){vec_add(blob.core, other.core), blob.rim + other.rim},
                          centre);
    }
    const koma_vec *outline = outline_of(wall);
    for (uint32_t i = 1; i < wall.shape->outline.count; i++)
        if (blob_meets_line(blob, vec_sub(outline[i - 1], centre), vec_sub(outline[i], centre)))
            return true;
    return wall.shape->kind == KOMA_SHAPE_POLYGON && polygon_holds(wall, centre);
}

bool overlap_path(koma_vec from, koma_vec to, struct placed wall)
{
    const struct box path = box_between(from, to);
    if (!box_overlaps(path, box_moved(wall.shape->bounds, wall.at)))
        return false;
    from = vec_sub(from, wall.at);
    to = vec_sub(to, wall.at);
    if (shape_is_simple(wall.shape))
        return blob_meets_line(blob_of(wall.shape, SLACK_STEPS), from, to);

    const koma_vec *outline = outline_of(wall);
    for (uint32_t i = 1; i < wall.shape->outline.count; i++) {
        const koma_vec a = outline[i - 1];
        const koma_vec b = outline[i];
        const int32_t side = side_of(a, b, from);
        if (side * side_of(a, b, to) < 0 && side_of(from, to, a) * side_of(from, to, b) < 0 &&
            (!wall.shape->oneway || side > 0))
            return true;
    }
    return false;
}
