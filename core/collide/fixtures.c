#include "core/collide/fixtures.h"

#include "core/map/tiles.h"

enum {
    EDGE_PARTS_MAX = 32
};

/* The bounds of a long edge are mostly empty, so it is indexed in parts about a tile long. */
static bool index_piece(struct fixtures *fixtures, struct piece piece)
{
    const koma_vec along = vec_sub(piece.b, piece.a);
    const int32_t parts = piece.kind == PIECE_EDGE
                              ? min32(vec_extent(along) / (KOMA_TILE - 2) + 1, EDGE_PARTS_MAX)
                              : 1;
    const koma_vec rounding = {1, 1};
    for (int32_t i = 0; i < parts; i++) {
        const koma_vec from = vec_add(piece.a, vec_scale(along, i, parts));
        const koma_vec to = vec_add(piece.a, vec_scale(along, i + 1, parts));
        if (!ARRAY_PUSH(&fixtures->parts.boxes, box_widened(box_between(from, to), rounding)) ||
            !ARRAY_PUSH(&fixtures->piece_of, fixtures->pieces.count))
            return false;
    }
    return ARRAY_PUSH(&fixtures->pieces, piece);
}

static bool index_fixture(struct physics *physics, uint32_t id)
{
    struct fixtures *fixtures = &physics->fixtures;
    const struct traits *traits = sim_traits(physics->sim, id);
    fixtures->count++;
    fixtures->tags |= traits->tags;
    fixtures->ignores |= traits->ignores;
    physics->solid_fixtures += traits->solid;
    physics->has_sensors |= !traits->solid;
    for (uint32_t i = 0; i < shape_piece_count(&traits->shape); i++) {
        struct piece piece = shape_piece(&traits->shape, physics->sim->map->points.at,
                                         sim_actor(physics->sim, id)->at, i);
        piece.owner = id;
        piece.solid = traits->solid;
        if (!sim_allocated(physics->sim, index_piece(fixtures, piece)))
            return false;
    }
    return fixtures->piece_of.count <= PHYSICS_PIECES_MAX ||
           sim_fail(physics->sim, KOMA_OVER_LIMIT, 0, "the scene's shapes have more than %d parts",
                    PHYSICS_PIECES_MAX);
}

void fixtures_index(struct physics *physics)
{
    struct sim *sim = physics->sim;
    struct fixtures *fixtures = &physics->fixtures;
    fixtures->pieces.count = fixtures->piece_of.count = fixtures->parts.boxes.count = 0;
    fixtures->count = physics->solid_fixtures = 0;
    physics->neighbours.count = 0; /* so that they are cleared */
    fixtures->tags = fixtures->ignores = 0;
    fixtures->some_have_gone = physics->has_sensors = false;
    for (uint32_t symbol = 0; symbol < TILE_SYMBOLS; symbol++)
        physics->has_sensors |= (sim->map->tile_flags[symbol] & TILE_TOUCHABLE) != 0;
    bool indexed = true;
    for (uint32_t i = 0; i < sim->scene_actors.count && indexed; i++)
        indexed = !actor_is_fixture(sim, sim->scene_actors.at[i]) ||
                  index_fixture(physics, sim->scene_actors.at[i]);
    if (!indexed || !sim_allocated(sim, broad_index(&fixtures->parts, scene_size(sim->scene).x)))
        fixtures->pieces.count = 0;
}

const index_array *fixtures_query(struct physics *physics, struct box box)
{
    struct fixtures *fixtures = &physics->fixtures;
    index_array *found = &fixtures->parts.found;
    fixtures->parts.work = 0;
    if (!sim_allocated(physics->sim, broad_query(&fixtures->parts, box)))
        found->count = 0;
    physics->work += fixtures->parts.work;
    uint32_t count = 0;
    uint32_t last = NONE;
    for (uint32_t i = 0; i < found->count; i++) {
        const uint32_t piece = fixtures->piece_of.at[found->at[i]];
        found->at[count] = piece;
        count += piece != last;
        last = piece;
    }
    found->count = count;
    return found;
}

void fixtures_free(struct fixtures *fixtures)
{
    ARRAY_FREE(&fixtures->pieces);
    broad_free(&fixtures->parts);
    ARRAY_FREE(&fixtures->piece_of);
}
