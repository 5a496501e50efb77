#include "core/collide/nearby.h"

#include "core/state/actor.h"
#include "core/state/scene.h"

enum {
    EDGE_PARTS_MAX = 32
};

static bool is_fixture(const struct physics *physics, uint32_t id)
{
    return actor_is_present(physics->sim, id) && !actor_is_mover(physics->sim, id);
}

/* The bounds of a long edge are mostly empty, so it is indexed in parts about a tile long. */
static bool index_piece(struct physics *physics, struct piece piece)
{
    const koma_vec along = vec_sub(piece.b, piece.a);
    const int32_t parts = piece.kind == PIECE_EDGE
                              ? min32(vec_extent(along) / (KOMA_TILE - 2) + 1, EDGE_PARTS_MAX)
                              : 1;
    const koma_vec rounding = {1, 1};
    for (int32_t i = 0; i < parts; i++) {
        const koma_vec from = vec_add(piece.a, vec_scale(along, i, parts));
        const koma_vec to = vec_add(piece.a, vec_scale(along, i + 1, parts));
        if (!ARRAY_PUSH(&physics->fixtures.boxes, box_widened(box_between(from, to), rounding)) ||
            !ARRAY_PUSH(&physics->piece_of, physics->pieces.count))
            return false;
    }
    return ARRAY_PUSH(&physics->pieces, piece);
}

static bool index_fixture(struct physics *physics, uint32_t id)
{
    const struct traits *traits = sim_traits(physics->sim, id);
    physics->solid_fixtures += traits->solid;
    physics->has_sensors |= !traits->solid;
    for (uint32_t i = 0; i < shape_piece_count(&traits->shape); i++) {
        struct piece piece = shape_piece(&traits->shape, physics->sim->map->points.at,
                                         sim_actor(physics->sim, id)->at, i);
        piece.owner = id;
        piece.solid = traits->solid;
        if (!sim_allocated(physics->sim, index_piece(physics, piece)))
            return false;
    }
    return physics->piece_of.count <= PHYSICS_PIECES_MAX ||
           sim_fail(physics->sim, KOMA_OVER_LIMIT, 0, "the scene's shapes have more than %d parts",
                    PHYSICS_PIECES_MAX);
}

void nearby_index_fixtures(struct physics *physics)
{
    physics->pieces.count = physics->piece_of.count = physics->fixtures.boxes.count = 0;
    physics->solid_fixtures = 0;
    physics->has_sensors = false;
    for (uint32_t symbol = 0; symbol < TILE_SYMBOLS; symbol++)
        physics->has_sensors |= (physics->sim->map->tile_flags[symbol] & TILE_TOUCHABLE) != 0;
    bool indexed = true;
    for (uint32_t i = 0; i < physics->sim->scene_actors.count && indexed; i++)
        indexed = !is_fixture(physics, physics->sim->scene_actors.at[i]) ||
                  index_fixture(physics, physics->sim->scene_actors.at[i]);
    if (!indexed || !sim_allocated(physics->sim, broad_index(&physics->fixtures,
                                                             scene_size(physics->sim->scene).x)))
        physics->pieces.count = 0;
}

/* A one-way edge along a tile's top, which holds from above. */
static struct piece top_of(struct piece tile)
{
    return (struct piece){.a = {tile.b.x, tile.a.y},
                          .b = tile.a,
                          .normal = {0, -DIRECTION_ONE},
                          .owner = tile.owner,
                          .kind = PIECE_EDGE,
                          .solid = true,
                          .oneway = true};
}

/* The piece is a copy of the scene's tile `source`, put at `tile`. */
ALWAYS_INLINE bool add_tile(struct physics *physics, koma_vec tile, koma_vec source, uint8_t flags,
                            uint64_t ignores)
{
    uint32_t owner = CONTACT_WALL;
    /* Only a touchable tile has tags to ignore, or needs to be told from other walls. */
    if (flags & TILE_TOUCHABLE) {
        const uint32_t index = scene_tile_index(physics->sim->scene, source);
        if (physics->sim->map->tiles[physics->sim->tiles[index]].tags & ignores)
            return true;
        owner = CONTACT_TILE + index;
    }
    const struct piece piece = piece_of_tile(tile, owner, flags & TILE_SOLID);
    return ARRAY_PUSH(&physics->near, flags & TILE_ONEWAY ? top_of(piece) : piece);
}

ALWAYS_INLINE bool add_tiles(struct physics *physics, const struct traits *traits, struct box box,
                             uint32_t sorts, uint8_t wraps)
{
    const struct terrain terrain = terrain_of(physics->sim);
    const struct box tiles = tiles_under(box);
    const koma_vec span = vec_sub(tiles.max, tiles.min);
    if (!physics_afford(physics, (uint64_t)(span.x + 1) * (uint64_t)(span.y + 1)))
        return true;
    const uint8_t wanted = (sorts & NEARBY_WALLS ? TILE_SOLID : 0) |
                           (sorts & NEARBY_SENSORS ? TILE_TOUCHABLE : 0) |
                           (sorts & NEARBY_LEDGES ? TILE_ONEWAY : 0);
    for (koma_vec tile = tiles.min; tile.y <= tiles.max.y; tile.y++) {
        for (tile.x = tiles.min.x; tile.x <= tiles.max.x; tile.x++) {
            const koma_vec source = scene_tile_wrapped(physics->sim->scene, tile, wraps);
            const uint8_t flags = terrain_flags(terrain, source);
            if ((flags & wanted) && (!(flags & TILE_SOLID) || (wanted & TILE_SOLID)) &&
                !add_tile(physics, tile, source, flags & (wanted | (uint8_t)~TILE_ONEWAY),
                          traits->ignores))
                return false;
        }
    }
    return true;
}

ALWAYS_INLINE bool add_fixtures(struct physics *physics, const struct traits *traits,
                                struct box box, uint32_t sorts)
{
    physics->fixtures.work = 0;
    if (!broad_query(&physics->fixtures, box))
        return false;
    physics->work += physics->fixtures.work;

    uint32_t last = NONE;
    for (uint32_t i = 0; i < physics->fixtures.found.count; i++) {
        const uint32_t index = physics->piece_of.at[physics->fixtures.found.at[i]];
        const struct piece *piece = &physics->pieces.at[index];
        /* A fixture that has gone stays in the index, which saves making it anew. */
        if (index != last && (sorts & (piece->solid ? NEARBY_WALLS : NEARBY_SENSORS)) &&
            is_fixture(physics, piece->owner) &&
            !traits_ignore(traits, sim_traits(physics->sim, piece->owner)) &&
            !ARRAY_PUSH(&physics->near, *piece))
            return false;
        last = index;
    }
    return true;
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

/* Kept out of line, so that other actors do not pay for wrapping and ledges. */
__attribute__((noinline)) static bool add_rare_pieces(struct physics *physics,
                                                      const struct traits *traits, struct box box,
                                                      uint32_t sorts)
{
    return add_tiles(physics, traits, box, sorts, traits->wraps) &&
           (physics->pieces.count == 0 || add_repeated_fixtures(physics, traits, box, sorts));
}

const piece_array *nearby_pieces(struct physics *physics, const struct traits *traits,
                                 struct box box, uint32_t sorts)
{
    physics->near.count = 0;
    if (traits->wraps || (sorts & NEARBY_LEDGES))
        sim_allocated(physics->sim, add_rare_pieces(physics, traits, box, sorts));
    else
        sim_allocated(
            physics->sim,
            add_tiles(physics, traits, box, sorts & ~(uint32_t)NEARBY_LEDGES, 0) &&
                (physics->pieces.count == 0 || add_fixtures(physics, traits, box, sorts)));
    return &physics->near;
}
