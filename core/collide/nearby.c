#include "core/collide/nearby.h"

#include "core/world/actor.h"
#include "core/world/scene.h"

enum {
    EDGE_PARTS_MAX = 32
};

static bool is_fixture(const koma_world *world, uint32_t id)
{
    return actor_is_present(world, id) && !actor_is_mover(world, id);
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

static bool index_fixture(koma_world *world, uint32_t id)
{
    const struct traits *traits = world_traits(world, id);
    world->physics->solid_fixtures += traits->solid;
    world->physics->has_sensors |= !traits->solid;
    for (uint32_t i = 0; i < shape_piece_count(&traits->shape); i++) {
        struct piece piece =
            shape_piece(&traits->shape, world->map->points.at, world_actor(world, id)->at, i);
        piece.owner = id;
        piece.solid = traits->solid;
        if (!world_allocated(world, index_piece(world->physics, piece)))
            return false;
    }
    return world->physics->piece_of.count <= PHYSICS_PIECES_MAX ||
           world_fail(world, KOMA_OVER_LIMIT, 0, "the scene's shapes have more than %d parts",
                      PHYSICS_PIECES_MAX);
}

void nearby_index_fixtures(koma_world *world)
{
    struct physics *physics = world->physics;
    physics->pieces.count = physics->piece_of.count = physics->fixtures.boxes.count = 0;
    physics->solid_fixtures = 0;
    physics->has_sensors = false;
    for (uint32_t symbol = 0; symbol < TILE_SYMBOLS; symbol++)
        physics->has_sensors |= (world->map->tile_flags[symbol] & TILE_TOUCHABLE) != 0;
    bool indexed = true;
    for (uint32_t i = 0; i < world->cast.count && indexed; i++)
        indexed = !is_fixture(world, world->cast.at[i]) || index_fixture(world, world->cast.at[i]);
    if (!indexed ||
        !world_allocated(world, broad_index(&physics->fixtures, scene_size(world->scene).x)))
        physics->pieces.count = 0;
}

static inline bool add_tile(koma_world *world, koma_vec tile, uint8_t flags, uint64_t ignores)
{
    uint32_t owner = CONTACT_WALL;
    /* Only a touchable tile has tags to ignore, or needs to be told from other walls. */
    if (flags & TILE_TOUCHABLE) {
        const uint32_t index = scene_tile_index(world->scene, tile);
        if (world->map->tiles[world->tiles[index]].tags & ignores)
            return true;
        owner = CONTACT_TILE + index;
    }
    return ARRAY_PUSH(&world->physics->near, piece_of_tile(tile, owner, flags & TILE_SOLID));
}

static inline bool add_tiles(koma_world *world, struct box box, uint64_t ignores, uint32_t sorts)
{
    const struct terrain terrain = terrain_of(world);
    const struct box tiles = tiles_under(box);
    const koma_vec span = vec_sub(tiles.max, tiles.min);
    if (!physics_afford(world, (uint64_t)(span.x + 1) * (uint64_t)(span.y + 1)))
        return true;
    const uint8_t wanted =
        (sorts & NEARBY_WALLS ? TILE_SOLID : 0) | (sorts & NEARBY_SENSORS ? TILE_TOUCHABLE : 0);
    for (koma_vec tile = tiles.min; tile.y <= tiles.max.y; tile.y++) {
        for (tile.x = tiles.min.x; tile.x <= tiles.max.x; tile.x++) {
            const uint8_t flags = terrain_flags(terrain, tile);
            if ((flags & wanted) && (!(flags & TILE_SOLID) || (wanted & TILE_SOLID)) &&
                !add_tile(world, tile, flags, ignores))
                return false;
        }
    }
    return true;
}

static bool add_fixtures(koma_world *world, const struct traits *traits, struct box box,
                         uint32_t sorts)
{
    struct physics *physics = world->physics;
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
            is_fixture(world, piece->owner) &&
            !traits_ignore(traits, world_traits(world, piece->owner)) &&
            !ARRAY_PUSH(&physics->near, *piece))
            return false;
        last = index;
    }
    return true;
}

const piece_array *nearby_pieces(koma_world *world, const struct traits *traits, struct box box,
                                 uint32_t sorts)
{
    struct physics *physics = world->physics;
    physics->near.count = 0;
    world_allocated(world,
                    add_tiles(world, box, traits->ignores, sorts) &&
                        (physics->pieces.count == 0 || add_fixtures(world, traits, box, sorts)));
    return &physics->near;
}

int32_t nearby_sweep(const koma_world *world, const struct piece *piece, struct body body,
                     koma_vec from, koma_vec to, struct meeting *meeting)
{
    if (piece->kind != PIECE_INSIDE)
        return piece_sweep(piece, body, from, to, meeting);
    const koma_vec offset = vec_sub(from, world_actor(world, piece->owner)->at);
    if (!shape_encloses(&world_traits(world, piece->owner)->shape, world->map->points.at, offset))
        return -1;
    *meeting = (struct meeting){.depth = 1, .normal = vec_direction(offset)};
    return 0;
}

int32_t actor_sweep(const koma_world *world, uint32_t id, struct body body, koma_vec from,
                    koma_vec to)
{
    const struct shape *shape = &world_traits(world, id)->shape;
    const koma_vec at = world_actor(world, id)->at;
    if (!box_overlaps(body_path_bounds(body, from, to), box_moved(shape->bounds, at)))
        return -1;

    int32_t first = -1;
    for (uint32_t i = 0; i < shape_piece_count(shape); i++) {
        struct piece piece = shape_piece(shape, world->map->points.at, at, i);
        struct meeting meeting;
        piece.owner = id;
        const int32_t time = nearby_sweep(world, &piece, body, from, to, &meeting);
        if (time >= 0 && (first < 0 || time < first))
            first = time;
    }
    return first;
}
