/* Finding the tiles and fixtures near a place, as pieces. */
#ifndef KOMA_COLLIDE_NEARBY_H
#define KOMA_COLLIDE_NEARBY_H

#include "core/collide/physics.h"

enum nearby_sort {
    NEARBY_WALLS = 1 << 0,   /* solid tiles, what lies outside the scene, and solid fixtures */
    NEARBY_SENSORS = 1 << 1, /* touchable tiles and fixtures that are not solid */
};

/* The tiles that a box overlaps; both corners are inside. */
static inline struct box tiles_under(struct box box)
{
    return (struct box){
        {divide_floor(box.min.x, KOMA_TILE), divide_floor(box.min.y, KOMA_TILE)},
        {divide_floor(box.max.x - 1, KOMA_TILE), divide_floor(box.max.y - 1, KOMA_TILE)}};
}

void nearby_index_fixtures(koma_world *world);

/* The pieces of those sorts that may overlap `box` and that an actor does not ignore, in an order
 * that depends on the state alone. They last until the next call. */
const piece_array *nearby_pieces(koma_world *world, const struct traits *traits, struct box box,
                                 uint32_t sorts);

/* Like piece_sweep, for any actor's piece: a polygon's inside is met where the path starts. */
int32_t nearby_sweep(const koma_world *world, const struct piece *piece, struct body body,
                     koma_vec from, koma_vec to, struct meeting *meeting);

/* The time at which a body on a straight path first overlaps an actor, or -1. */
int32_t actor_sweep(const koma_world *world, uint32_t id, struct body body, koma_vec from,
                    koma_vec to);

#endif
