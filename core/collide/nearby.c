#include "core/collide/nearby.h"

#include "core/collide/fixtures.h"
#include "core/collide/neighbours.h"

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

/* The piece is a copy of the scene's tile `source`, put at `tile`. */
ALWAYS_INLINE bool add_tile(struct physics *physics, koma_vec tile, koma_vec source, uint8_t flags,
                            uint8_t wanted, uint64_t ignores)
{
    /* A solid tile is no sensor, even if it is touchable. */
    if (flags & TILE_SOLID & ~wanted)
        return true;
    uint32_t owner = CONTACT_WALL;
    /* Only a touchable tile has tags to ignore, or needs to be told from other walls. */
    if (flags & TILE_TOUCHABLE) {
        const uint32_t index = scene_tile_index(physics->sim->scene, source);
        if (physics->sim->map->tiles[physics->sim->tiles[index]].tags & ignores)
            return true;
        owner = CONTACT_TILE + index;
    }
    if (!ARRAY_RESERVE(&physics->near, physics->near.count + 1))
        return false;
    /* Built in place, since copying what has just been written stalls the processor. */
    struct piece *piece = &physics->near.at[physics->near.count++];
    *piece = (struct piece){.owner = owner, .kind = PIECE_BOX, .solid = flags & TILE_SOLID};
    piece->a = (koma_vec){tile.x * KOMA_TILE, tile.y * KOMA_TILE};
    piece->b = (koma_vec){piece->a.x + KOMA_TILE, piece->a.y + KOMA_TILE};
    if (flags & wanted & TILE_ONEWAY)
        make_ledge(piece);
    return true;
}

ALWAYS_INLINE bool add_tiles(struct physics *physics, const struct traits *traits, struct box box,
                             uint32_t sorts, uint8_t wraps)
{
    const struct terrain terrain = terrain_of(physics->sim);
    const uint8_t wanted = (sorts & NEARBY_WALLS ? TILE_SOLID : 0) |
                           (sorts & NEARBY_SENSORS ? TILE_TOUCHABLE : 0) |
                           (sorts & NEARBY_LEDGES ? TILE_ONEWAY : 0);
    struct corners corners;
    if (corners_under(terrain, box, &corners)) {
        if (!physics_afford(physics, 1))
            return true;
        for (uint32_t bits = corners_with(&corners, wanted); bits; bits &= bits - 1) {
            const uint32_t corner = (uint32_t)__builtin_ctz(bits);
            const koma_vec tile = {(int32_t)(corners.left + corner % 2),
                                   (int32_t)(corners.top + corner / 2)};
            if (!add_tile(physics, tile, tile, (uint8_t)corners.flags[corner], wanted,
                          traits->ignores))
                return false;
        }
        return true;
    }

    const struct box tiles = tiles_under(box);
    const koma_vec span = vec_sub(tiles.max, tiles.min);
    if (!physics_afford(physics, (uint64_t)(span.x + 1) * (uint64_t)(span.y + 1)))
        return true;
    for (koma_vec tile = tiles.min; tile.y <= tiles.max.y; tile.y++) {
        for (tile.x = tiles.min.x; tile.x <= tiles.max.x; tile.x++) {
            const koma_vec source = scene_tile_wrapped(physics->sim->scene, tile, wraps);
            const uint8_t flags = terrain_flags(terrain, source);
            if ((flags & wanted) &&
                !add_tile(physics, tile, source, flags, wanted, traits->ignores))
                return false;
        }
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
    for (uint32_t i = 0; i < count; i++) {
        const struct piece *piece = &fixtures->pieces.at[indices[i]];
        assert(!heeds_all || heeds(physics->sim, traits, piece->owner));
        if ((sorts & (piece->solid ? NEARBY_WALLS : NEARBY_SENSORS)) &&
            (heeds_all || heeds(physics->sim, traits, piece->owner)))
            near->at[near->count++] = *piece;
    }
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

const piece_array *nearby_pieces(struct physics *physics, const struct traits *traits,
                                 struct box box, uint32_t sorts)
{
    physics->near.count = 0;
    sim_allocated(physics->sim, add_tiles(physics, traits, box, sorts, traits->wraps) &&
                                    (physics->fixtures.pieces.count == 0 ||
                                     add_repeated_fixtures(physics, traits, box, sorts)));
    return &physics->near;
}

ALWAYS_INLINE bool add_neighbours(struct physics *physics, uint32_t id, struct box box,
                                  uint32_t sorts)
{
    const struct traits *traits = sim_traits(physics->sim, id);
    const struct neighbours *neighbours = neighbours_of(physics, id, box);
    return neighbours->count > NEIGHBOURS_MAX
               ? add_fixtures(physics, traits, box, sorts)
               : add_pieces(physics, traits, neighbours->pieces, neighbours->count, sorts);
}

const piece_array *nearby_mover(struct physics *physics, uint32_t id, const struct box *box,
                                uint32_t sorts)
{
    const struct traits *traits = sim_traits(physics->sim, id);
    if (traits->wraps)
        return nearby_pieces(physics, traits, *box, sorts);
    physics->near.count = 0;
    sim_allocated(physics->sim, add_tiles(physics, traits, *box, sorts, 0) &&
                                    (physics->fixtures.pieces.count == 0 ||
                                     add_neighbours(physics, id, *box, sorts)));
    return &physics->near;
}
