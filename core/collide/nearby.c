#include "core/collide/nearby.h"

#include "core/collide/fixtures.h"
#include "core/collide/neighbours.h"

/* A body of up to a tile has at most this square of tiles within reach of a substep. */
enum {
    SQUARE_SIDE = 3,
    SQUARE_TILES = SQUARE_SIDE * SQUARE_SIDE,
};

/* Makes a tile's piece a one-way edge along its top, which holds from above. */
static void make_ledge(struct piece *tile)
{
    *tile = (struct piece){.a = {tile->b.x, tile->a.y},
                           .b = tile->a,
                           .normal = {0, -DIRECTION_ONE},
                           .owner = tile->owner,
                           .kind = PIECE_EDGE,
                           .solid = true,
                           .oneway = true};
}

static inline uint32_t tile_flags_of(uint32_t sorts)
{
    return (sorts & NEARBY_WALLS ? TILE_SOLID : 0) | (sorts & NEARBY_SENSORS ? TILE_TOUCHABLE : 0) |
           (sorts & NEARBY_LEDGES ? TILE_ONEWAY : 0);
}

/* Writes a copy of the scene's tile `source`, put at `tile`, and returns where the next piece goes.
 * It is built in place, since copying what has just been written stalls the processor. */
ALWAYS_INLINE struct piece *put_tile(const struct sim *sim, const struct traits *traits,
                                     struct piece *piece, koma_vec tile, koma_vec source,
                                     uint32_t flags, uint32_t wanted)
{
    *piece = (struct piece){.owner = CONTACT_WALL, .kind = PIECE_BOX, .solid = true};
    piece->a = (koma_vec){tile.x * KOMA_TILE, tile.y * KOMA_TILE};
    piece->b = (koma_vec){piece->a.x + KOMA_TILE, piece->a.y + KOMA_TILE};
    if (!(flags & (TILE_TOUCHABLE | TILE_ONEWAY)))
        return piece + 1;

    /* A solid tile is no sensor, even if it is touchable. */
    if (flags & TILE_SOLID & ~wanted)
        return piece;
    piece->solid = flags & TILE_SOLID;
    /* Only a touchable tile has tags to ignore, or needs to be told from other walls. */
    if (flags & TILE_TOUCHABLE) {
        const uint32_t index = scene_tile_index(sim->scene, source);
        if (sim->map->tiles[sim->tiles[index]].tags & traits->ignores)
            return piece;
        piece->owner = CONTACT_TILE + index;
    }
    if (flags & wanted & TILE_ONEWAY)
        make_ledge(piece);
    return piece + 1;
}

/* A byte for each corner, with the flags that its tile has among those. A tile that is under
 * several corners counts for the first. */
static inline uint32_t corners_with(const struct corners *at, uint32_t flags)
{
    static const uint32_t DISTINCT[2][2] = {{0x00000001, 0x00000101}, {0x00010001, 0x01010101}};
    return (at->flags[0] | at->flags[1] << 8 | at->flags[2] << 16 | at->flags[3] << 24) &
           DISTINCT[at->tall][at->wide] * flags;
}

ALWAYS_INLINE void list_corners(struct physics *physics, const struct traits *traits,
                                const struct corners *corners, uint32_t sorts)
{
    const uint32_t wanted = tile_flags_of(sorts);
    const uint32_t all = corners_with(corners, UINT8_MAX);
    struct piece *end = physics->near.at;
    for (uint32_t left = corners_with(corners, wanted); left;) {
        const uint32_t corner = (uint32_t)__builtin_ctz(left) / 8;
        const koma_vec tile =
            vec_add(corners->first, (koma_vec){(int32_t)corner % 2, (int32_t)corner / 2});
        end = put_tile(physics->sim, traits, end, tile, tile, all >> 8 * corner, wanted);
        left &= ~(uint32_t)UINT8_MAX << 8 * corner;
    }
    physics->near.count = (uint32_t)(end - physics->near.at);
}

/* Whether `tiles` lie within a square that is all in the scene, and begins where they do. */
static inline bool fit_square(struct terrain terrain, struct box tiles)
{
    return (tiles.min.x | tiles.min.y) >= 0 &&
           (uint32_t)tiles.min.x + SQUARE_SIDE <= terrain.columns &&
           (uint32_t)tiles.min.y + SQUARE_SIDE <= terrain.rows &&
           max32(tiles.max.x - tiles.min.x, tiles.max.y - tiles.min.y) < SQUARE_SIDE;
}

/* For those that do. It reads the whole square, a bit for each tile, which takes no branch. */
static inline bool list_square(struct physics *physics, const struct traits *traits,
                               struct box tiles, uint32_t sorts)
{
    static const uint32_t COLUMNS[SQUARE_SIDE] = {0111, 0333, 0777};
    static const uint32_t ROWS[SQUARE_SIDE] = {0007, 0077, 0777};
    const struct terrain terrain = terrain_of(physics->sim);
    const uint32_t wanted = tile_flags_of(sorts);
    const uint8_t *first = terrain.tiles + scene_tile_index(physics->sim->scene, tiles.min);
    uint8_t flags[SQUARE_TILES];
    uint32_t found = 0;
#pragma GCC unroll 9
    for (size_t i = 0; i < SQUARE_TILES; i++) {
        flags[i] = terrain.flags[first[i / SQUARE_SIDE * terrain.columns + i % SQUARE_SIDE]];
        found |= (uint32_t)((flags[i] & wanted) != 0) << i;
    }
    found &= COLUMNS[tiles.max.x - tiles.min.x] & ROWS[tiles.max.y - tiles.min.y];
    if (!ARRAY_RESERVE(&physics->near, SQUARE_TILES))
        return false;
    struct piece *end = physics->near.at;
    for (; found; found &= found - 1) {
        const int32_t i = __builtin_ctz(found);
        const koma_vec tile = vec_add(tiles.min, (koma_vec){i % SQUARE_SIDE, i / SQUARE_SIDE});
        end = put_tile(physics->sim, traits, end, tile, tile, flags[i], wanted);
    }
    physics->near.count = (uint32_t)(end - physics->near.at);
    return true;
}

ALWAYS_INLINE bool list_rows(struct physics *physics, const struct traits *traits, struct box tiles,
                             uint32_t sorts, uint8_t wraps)
{
    const struct terrain terrain = terrain_of(physics->sim);
    const uint32_t wanted = tile_flags_of(sorts);
    piece_array *near = &physics->near;
    for (koma_vec tile = tiles.min; tile.y <= tiles.max.y; tile.y++) {
        if (!ARRAY_RESERVE(near, near->count + (size_t)(tiles.max.x - tiles.min.x) + 1))
            return false;
        struct piece *end = near->at + near->count;
        for (tile.x = tiles.min.x; tile.x <= tiles.max.x; tile.x++) {
            const koma_vec source = scene_tile_wrapped(physics->sim->scene, tile, wraps);
            const uint8_t flags = terrain_flags(terrain, source);
            if (flags & wanted)
                end = put_tile(physics->sim, traits, end, tile, source, flags, wanted);
        }
        near->count = (uint32_t)(end - near->at);
    }
    return true;
}

/* Whether the actor heeds a fixture of the index, which may have gone since. */
static bool heeds(const struct sim *sim, const struct traits *traits, uint32_t fixture)
{
    return actor_is_fixture(sim, fixture) && !traits_ignore(traits, sim_traits(sim, fixture));
}

/* Of the fixtures' pieces with those indices. */
ALWAYS_INLINE bool add_pieces(struct physics *physics, const struct traits *traits,
                              const uint32_t *indices, uint32_t count, uint32_t sorts)
{
    const struct fixtures *fixtures = &physics->fixtures;
    piece_array *near = &physics->near;
    if (!ARRAY_RESERVE(near, near->count + count))
        return false;
    /* Asking each piece's actor would cost more than all the rest, so it is seldom done. */
    const bool heeds_all = !fixtures->some_have_gone && !physics->sim->stale.movers &&
                           !(traits->ignores & fixtures->tags) &&
                           !(traits->tags & fixtures->ignores);
    const struct piece *pieces = fixtures->pieces.at;
    struct piece *listed = near->at;
    uint32_t end = near->count;
    for (uint32_t i = 0; i < count; i++) {
        const struct piece *piece = &pieces[indices[i]];
        assert(!heeds_all || heeds(physics->sim, traits, piece->owner));
        if ((sorts & (piece->solid ? NEARBY_WALLS : NEARBY_SENSORS)) &&
            (heeds_all || heeds(physics->sim, traits, piece->owner)))
            listed[end++] = *piece;
    }
    near->count = end;
    return true;
}

static bool add_fixtures(struct physics *physics, const struct traits *traits, struct box box,
                         uint32_t sorts)
{
    const index_array *found = fixtures_query(physics, box);
    return add_pieces(physics, traits, found->at, found->count, sorts);
}

/* From each copy of the scene that the box is on or beside, since a fixture may stick out of one.
 */
static bool add_repeated_fixtures(struct physics *physics, const struct traits *traits,
                                  struct box box, uint32_t sorts)
{
    const koma_vec size = scene_size(physics->sim->scene);
    const koma_vec axes = {(traits->wraps & WRAP_X) != 0, (traits->wraps & WRAP_Y) != 0};
    const koma_vec first = {axes.x * (divide_floor(box.min.x, size.x) - 1),
                            axes.y * (divide_floor(box.min.y, size.y) - 1)};
    const koma_vec last = {axes.x * (divide_floor(box.max.x, size.x) + 1),
                           axes.y * (divide_floor(box.max.y, size.y) + 1)};
    for (koma_vec copy = first; copy.y <= last.y; copy.y++) {
        for (copy.x = first.x; copy.x <= last.x && physics_afford(physics, 1); copy.x++) {
            const koma_vec shift = {copy.x * size.x, copy.y * size.y};
            const uint32_t known = physics->near.count;
            if (!add_fixtures(physics, traits, box_moved(box, vec_negate(shift)), sorts))
                return false;
            for (uint32_t i = known; i < physics->near.count; i++) {
                physics->near.at[i].a = vec_add(physics->near.at[i].a, shift);
                physics->near.at[i].b = vec_add(physics->near.at[i].b, shift);
            }
        }
    }
    return true;
}

/* This and add_neighbours are out of line, so that the quick look does not pay for their set-up. */
__attribute__((noinline)) static bool list_many_tiles(struct physics *physics,
                                                      const struct traits *traits,
                                                      const struct box *box, uint32_t sorts)
{
    const struct box tiles = tiles_under(*box);
    const koma_vec span = vec_sub(tiles.max, tiles.min);
    if (!physics_afford(physics, (uint64_t)(span.x + 1) * (uint64_t)(span.y + 1)))
        return true;
    if (fit_square(terrain_of(physics->sim), tiles))
        return list_square(physics, traits, tiles, sorts);
    return traits->wraps ? list_rows(physics, traits, tiles, sorts, traits->wraps)
                         : list_rows(physics, traits, tiles, sorts, 0);
}

/* Begins the list anew, with the tiles of those sorts under `box`. */
ALWAYS_INLINE bool list_tiles(struct physics *physics, const struct traits *traits,
                              const struct box *box, uint32_t sorts)
{
    struct corners corners;
    physics->near.count = 0;
    if (!corners_under(terrain_of(physics->sim), *box, &corners))
        return list_many_tiles(physics, traits, box, sorts);
    if (!ARRAY_RESERVE(&physics->near, LENGTH(corners.flags)))
        return false;
    if (physics_afford(physics, 1) && (flags_at_corners(&corners) & tile_flags_of(sorts)))
        list_corners(physics, traits, &corners, sorts);
    return true;
}

const piece_array *nearby_pieces(struct physics *physics, const struct traits *traits,
                                 struct box box, uint32_t sorts)
{
    sim_allocated(physics->sim, list_tiles(physics, traits, &box, sorts) &&
                                    (physics->fixtures.pieces.count == 0 ||
                                     add_repeated_fixtures(physics, traits, box, sorts)));
    return &physics->near;
}

__attribute__((noinline)) static bool add_neighbours(struct physics *physics, uint32_t id,
                                                     const struct traits *traits,
                                                     const struct box *box, uint32_t sorts)
{
    if (traits->wraps)
        return add_repeated_fixtures(physics, traits, *box, sorts);
    const struct neighbours *neighbours = neighbours_of(physics, id, box);
    return neighbours->count > NEIGHBOURS_MAX
               ? add_fixtures(physics, traits, *box, sorts)
               : add_pieces(physics, traits, neighbours->pieces, neighbours->count, sorts);
}

const piece_array *nearby_mover(struct physics *physics, uint32_t id, const struct traits *traits,
                                const struct box *box, uint32_t sorts)
{
    sim_allocated(physics->sim, list_tiles(physics, traits, box, sorts) &&
                                    (physics->fixtures.pieces.count == 0 ||
                                     add_neighbours(physics, id, traits, box, sorts)));
    return &physics->near;
}
