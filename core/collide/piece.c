#include "core/collide/piece.h"

uint32_t shape_piece_count(const struct shape *shape)
{
    if (shape_is_simple(shape))
        return 1;
    return shape->outline.count - (shape->kind != KOMA_SHAPE_POLYGON);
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
