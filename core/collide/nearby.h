/* Finding the tiles and fixtures near a place, as pieces. */
#ifndef KOMA_COLLIDE_NEARBY_H
#define KOMA_COLLIDE_NEARBY_H

#include "core/collide/physics.h"
#include "core/collide/sweep.h"
#include "core/state/scene.h"

enum nearby_sort {
    NEARBY_WALLS = 1 << 0,   /* solid tiles, what lies outside the scene, and solid fixtures */
    NEARBY_SENSORS = 1 << 1, /* touchable tiles and fixtures that are not solid */
    NEARBY_LEDGES = 1 << 2,  /* the tops of one-way tiles */
};

/* The tiles under a box's corners, row by row. Some may be the same tile. */
struct corners {
    koma_vec first;
    size_t wide, tall; /* 1 if those on the right, or below, are other tiles; or else 0 */
    uint32_t flags[4];
};

/* The quick look that serves most boxes. False if there is more under this one. */
static inline bool corners_under(struct terrain terrain, struct box box, struct corners *corners)
{
    const size_t left = (uint32_t)box.min.x / KOMA_TILE;
    const size_t right = (uint32_t)(box.max.x - 1) / KOMA_TILE;
    const size_t top = (uint32_t)box.min.y / KOMA_TILE;
    const size_t bottom = (uint32_t)(box.max.y - 1) / KOMA_TILE;
    const size_t wide = right - left;
    const size_t tall = bottom - top;
    if (right >= terrain.columns || bottom >= terrain.rows || (wide | tall) > 1)
        return false;
    const uint8_t *flags = terrain.flags;
    const uint8_t *upper = terrain.tiles + top * terrain.columns + left;
    const uint8_t *lower = upper + tall * terrain.columns;
    *corners = (struct corners){
        {(int32_t)left, (int32_t)top},
        wide,
        tall,
        {flags[upper[0]], flags[upper[wide]], flags[lower[0]], flags[lower[wide]]}};
    return true;
}

/* Those of all four together. */
static inline uint32_t flags_at_corners(const struct corners *corners)
{
    return corners->flags[0] | corners->flags[1] | corners->flags[2] | corners->flags[3];
}

/* The pieces of those sorts that may overlap `box` and that an actor does not ignore, in an order
 * that depends on the state alone. To one that wraps, the scene repeats beyond its edges. They last
 * until the next call. */
const piece_array *nearby_pieces(struct physics *physics, const struct traits *traits,
                                 struct box box, uint32_t sorts);

/* The same, but by way of the mover's neighbour list, which is quicker for a box near its last. It
 * may add pieces that are further off, and leave out any that no body within the box could meet. */
const piece_array *nearby_mover(struct physics *physics, uint32_t id, const struct traits *traits,
                                const struct box *box, uint32_t sorts);

#endif
