#include "core/collide/sweep.h"

int32_t actor_piece_sweep(const struct sim *sim, const struct piece *piece, struct body body,
                          koma_vec from, koma_vec to, struct meeting *meeting)
{
    if (piece->kind != PIECE_INSIDE)
        return piece_sweep(piece, body, from, to, meeting);
    /* The piece may be in a copy of the scene, so its place is not taken from its owner. */
    const struct shape *shape = &sim_traits(sim, piece->owner)->shape;
    const koma_vec offset = vec_sub(from, vec_sub(piece->a, shape->bounds.min));
    if (!shape_encloses(shape, sim->map->points.at, offset))
        return -1;
    *meeting = (struct meeting){.depth = 1, .normal = vec_direction(offset)};
    return 0;
}

int32_t actor_sweep(const struct sim *sim, uint32_t id, struct body body, koma_vec from,
                    koma_vec to)
{
    const struct shape *shape = &sim_traits(sim, id)->shape;
    const koma_vec at = sim_actor(sim, id)->at;
    if (!box_overlaps(body_path_bounds(body, from, to), box_moved(shape->bounds, at)))
        return -1;

    int32_t first = -1;
    for (uint32_t i = 0; i < shape_piece_count(shape); i++) {
        struct piece piece = shape_piece(shape, sim->map->points.at, at, i);
        struct meeting meeting;
        piece.owner = id;
        const int32_t time = actor_piece_sweep(sim, &piece, body, from, to, &meeting);
        if (time >= 0 && (first < 0 || time < first))
            first = time;
    }
    return first;
}
