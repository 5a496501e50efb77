#include "core/map/shape.h"

enum {
    CURVE_POINTS_MAX = 4,
    CURVE_EDGES_MIN = 4,
    CURVE_EDGES_MAX = 256,
};

/* Enough edges to stay within about a quarter of a unit: the gap between a curve and its chords
 * grows with its bend, and falls with the square of their number. */
static int32_t curve_edge_count(const koma_vec *control, uint32_t count)
{
    koma_fixed bend = 0;
    for (uint32_t i = 2; i < count; i++) {
        const koma_vec before = vec_sub(control[i - 1], control[i - 2]);
        bend = max32(bend, vec_length(vec_sub(vec_sub(control[i], control[i - 1]), before)));
    }
    return clamp32(square_root((uint64_t)bend * 3 / KOMA_UNIT) + 1, CURVE_EDGES_MIN,
                   CURVE_EDGES_MAX);
}

/* De Casteljau's construction, with all its divisions left to the end so that it rounds once. */
static koma_vec curve_point(const koma_vec *control, uint32_t count, int32_t step, int32_t steps)
{
    int64_t x[CURVE_POINTS_MAX] = {0};
    int64_t y[CURVE_POINTS_MAX] = {0};
    int64_t scale = 1;
    for (uint32_t i = 0; i < count; i++) {
        x[i] = control[i].x;
        y[i] = control[i].y;
    }
    for (uint32_t left = count; left > 1; left--, scale *= steps) {
        for (uint32_t i = 0; i + 1 < left; i++) {
            x[i] = x[i] * (steps - step) + x[i + 1] * step;
            y[i] = y[i] * (steps - step) + y[i + 1] * step;
        }
    }
    return (koma_vec){(koma_fixed)divide_round(x[0], scale), (koma_fixed)divide_round(y[0], scale)};
}

static bool add_outline(struct shape *shape, point_array *points)
{
    const struct span given = shape->points;
    const bool curved = shape->kind == KOMA_SHAPE_CURVE;
    const int32_t edges = curved ? curve_edge_count(points->at + given.first, given.count)
                                 : (int32_t)given.count - (shape->kind == KOMA_SHAPE_SEGMENT);

    shape->outline = (struct span){points->count, (uint32_t)edges + 1};
    if (!ARRAY_RESERVE(points, points->count + shape->outline.count))
        return false;
    const koma_vec *control = points->at + given.first;
    for (int32_t i = 0; i <= edges; i++)
        points->at[points->count++] = curved ? curve_point(control, given.count, i, edges)
                                             : control[(uint32_t)i % given.count];
    return true;
}

bool shape_finish(struct shape *shape, point_array *points)
{
    if (shape_is_simple(shape)) {
        shape->bounds = box_around((koma_vec){0, 0}, shape->half);
        return true;
    }
    if (!add_outline(shape, points))
        return false;
    const koma_vec *outline = points->at + shape->outline.first;
    shape->bounds = (struct box){outline[0], outline[0]};
    for (uint32_t i = 1; i < shape->outline.count; i++)
        shape->bounds = box_union(shape->bounds, (struct box){outline[i], outline[i]});
    return true;
}
