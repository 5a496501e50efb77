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

static inline struct piece piece_of_tile(koma_vec tile, uint32_t owner, bool solid)
{
    const koma_vec corner = {tile.x * KOMA_TILE, tile.y * KOMA_TILE};
    return (struct piece){.a = corner,
                          .b = {corner.x + KOMA_TILE, corner.y + KOMA_TILE},
                          .owner = owner,
                          .kind = PIECE_BOX,
                          .solid = solid};
}

/* The tiles under a box's corners, row by row. Some may be the same tile. */
struct corners {
    uint32_t left, top, right, bottom;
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
        (uint32_t)left,
        (uint32_t)top,
        (uint32_t)right,
        (uint32_t)bottom,
        {flags[upper[0]], flags[upper[wide]], flags[lower[0]], flags[lower[wide]]}};
    return true;
}

/* Whether one plain solid tile is all that matters under a box, and in the `room` around it. */
static inline bool nearby_lone_wall(const struct physics *physics, struct box box, koma_vec *wall,
                                    struct box *room)
{
    struct corners at;
    if (physics->solid_fixtures > 0 || !corners_under(terrain_of(physics->sim), box, &at))
        return false;
    const uint32_t wide = at.right - at.left;
    const uint32_t tall = at.bottom - at.top;
    const uint32_t solid =
        ((at.flags[0] & TILE_SOLID) | (at.flags[1] & TILE_SOLID * wide) << 1 |
         (at.flags[2] & TILE_SOLID * tall) << 2 | (at.flags[3] & TILE_SOLID * (wide & tall)) << 3) /
        TILE_SOLID;
    if (solid == 0 || (solid & (solid - 1)))
        return false;
    const uint32_t corner = (uint32_t)__builtin_ctz(solid);
    *wall = (koma_vec){(int32_t)(at.left + corner % 2), (int32_t)(at.top + corner / 2)};
    *room =
        (struct box){{(int32_t)at.left * KOMA_TILE, (int32_t)at.top * KOMA_TILE},
                     {(int32_t)(at.right + 1) * KOMA_TILE, (int32_t)(at.bottom + 1) * KOMA_TILE}};
    return !((at.flags[0] | at.flags[1] | at.flags[2] | at.flags[3]) & TILE_TOUCHABLE);
}

void nearby_index_fixtures(struct physics *physics);

/* The pieces of those sorts that may overlap `box` and that an actor does not ignore, in an order
 * that depends on the state alone. To one that wraps, the scene repeats beyond its edges. They last
 * until the next call. */
const piece_array *nearby_pieces(struct physics *physics, const struct traits *traits,
                                 struct box box, uint32_t sorts);

#endif
