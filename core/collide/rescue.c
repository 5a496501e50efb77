#include "core/collide/rescue.h"

#include "core/collide/closed_tiles.h"
#include "core/collide/occupancy.h"
#include "core/collide/physics.h"
#include "core/collide/walls.h"
#include "core/state/actor.h"
#include "core/state/scene.h"

enum {
    FINE_PITCH = 4 * KOMA_UNIT,
    FINE_RINGS = 16,
};

/* The search for the free place nearest to `from`. */
struct rescue {
    struct physics *physics;
    uint32_t id;
    bool on_grid;
    koma_vec from, best;
    int64_t least; /* the square of the distance between those */
    int64_t rank;  /* of `best`: see rank_of */
};

/* Places to try. A point is counted in pitches from the centre, and a ring is a square of them. */
struct lattice {
    koma_vec centre;
    koma_fixed pitch;
    struct box points;
    struct closed_tiles *closed; /* NULL unless the points are the centres of tiles */
    koma_vec centre_tile;
};

/* Of two places as near, the one of lower rank wins: by lattice, ring, row and then column. */
static int64_t rank_of(const struct lattice *lattice, koma_vec point)
{
    const int64_t base = (int64_t)4 * SCENE_SIDE_MAX_TILES;
    const int64_t ring = (lattice->closed ? base : 0) + vec_extent(point);
    return (ring * base + point.y) * base + point.x;
}

static bool has_room(const struct rescue *rescue, const struct lattice *lattice, koma_vec at)
{
    struct physics *physics = rescue->physics;
    const bool is_clear = walls_admit(physics, rescue->id, at);
    const uint32_t holder =
        is_clear && rescue->on_grid ? occupancy_holder(physics, tile_of(at), rescue->id) : NONE;
    if (is_clear && holder == NONE)
        return true;
    /* The holder may turn out to be buried itself, and its own tile is not closed to it. */
    const bool may_open = is_clear && holder > rescue->id && physics->sim->stale.walls_grew;
    if (lattice->closed && !may_open)
        sim_allocated(physics->sim,
                      closed_tiles_add(lattice->closed, physics->sim->scene, tile_of(at)));
    return false;
}

/* Goes along a row, away from the centre, until it finds room or is no nearer than the best. */
static inline void search_half_row(struct rescue *rescue, const struct lattice *lattice,
                                   koma_vec point, int32_t step, int32_t last)
{
    const koma_vec origin = lattice->centre_tile;
    for (; (last - point.x) * step >= 0; point.x += step) {
        if (lattice->closed)
            point.x =
                closed_tiles_skip(lattice->closed, vec_add(origin, point), step, origin.x + last) -
                origin.x;
        if ((last - point.x) * step < 0)
            return;
        const koma_vec at = {lattice->centre.x + point.x * lattice->pitch,
                             lattice->centre.y + point.y * lattice->pitch};
        const koma_vec way = vec_sub(at, rescue->from);
        const int64_t distance = vec_dot(way, way);
        if (distance > rescue->least ||
            (distance == rescue->least && rank_of(lattice, point) >= rescue->rank))
            return;
        if (has_room(rescue, lattice, at)) {
            rescue->best = at;
            rescue->least = distance;
            rescue->rank = rank_of(lattice, point);
            return;
        }
    }
}

/* Tries the points within `rings` of the centre, from the middle row outward. */
static void search_square(struct rescue *rescue, const struct lattice *lattice, int32_t rings)
{
    const struct box points = lattice->points;
    for (int32_t y = 0; y <= rings && physics_afford(rescue->physics, 1); y = (y <= 0) - y) {
        const int64_t nearest = (int64_t)abs32(y) * lattice->pitch - lattice->pitch / 2;
        if (y != 0 && nearest * nearest > rescue->least)
            return;
        if (y < points.min.y || y > points.max.y)
            continue;
        search_half_row(rescue, lattice, (koma_vec){0, y}, 1, min32(rings, points.max.x));
        search_half_row(rescue, lattice, (koma_vec){-1, y}, -1, max32(-rings, points.min.x));
    }
}

/* Tries ever larger squares, from one of `rings`, until no point outside can be as near as the
 * best. Returns the last one's rings. */
static int32_t search_lattice(struct rescue *rescue, const struct lattice *lattice, int32_t rings)
{
    const int32_t most = max32(vec_extent(lattice->points.min), vec_extent(lattice->points.max));
    for (;; rings = max32(2 * rings, 1)) {
        rings = min32(rings, most);
        search_square(rescue, lattice, rings);
        const int64_t outside = (int64_t)rings * lattice->pitch + lattice->pitch / 2;
        if (rings == most || outside * outside > rescue->least || sim_stopped(rescue->physics->sim))
            return rings;
    }
}

/* The points within the scene, and within `rings` of the centre. */
static struct lattice lattice_around(const struct rescue *rescue, koma_vec centre, koma_fixed pitch,
                                     int32_t rings)
{
    const koma_vec rest = vec_sub(scene_size(rescue->physics->sim->scene), centre);
    return (struct lattice){
        .centre = centre,
        .pitch = pitch,
        .points = {{-min32(centre.x / pitch, rings), -min32(centre.y / pitch, rings)},
                   {min32(rest.x / pitch, rings), min32(rest.y / pitch, rings)}}};
}

static void search(struct rescue *rescue, struct closed_sorts *sorts)
{
    if (!rescue->on_grid) {
        const struct lattice fine = lattice_around(rescue, rescue->from, FINE_PITCH, FINE_RINGS);
        search_lattice(rescue, &fine, 1);
    }
    const koma_vec tile = tile_of(rescue->from);
    struct lattice tiles =
        lattice_around(rescue, tile_centre(tile), KOMA_TILE, SCENE_SIDE_MAX_TILES);
    tiles.centre_tile = tile;
    tiles.closed =
        closed_tiles_for(sorts, sim_traits(rescue->physics->sim, rescue->id), rescue->on_grid);
    tiles.closed->rings = search_lattice(rescue, &tiles, tiles.closed->rings);
}

static void report_no_room(struct physics *physics, uint32_t id, koma_vec tile)
{
    const char *name = *actor_name(physics->sim, id) ? actor_name(physics->sim, id)
                                                     : actor_kind_name(physics->sim, id);
    physics->no_room = !sim_stopped(physics->sim);
    sim_fail(physics->sim, KOMA_OVER_LIMIT, 0,
             "%s at %d,%d is inside a wall, and scene '%s' has no room for it",
             *name ? name : "the actor", tile.x, tile.y,
             map_text(physics->sim->map, physics->sim->scene->name));
}

static void find_room(struct physics *physics, uint32_t id, struct closed_sorts *sorts)
{
    struct actor *actor = sim_actor(physics->sim, id);
    const koma_vec size = scene_size(physics->sim->scene);
    struct rescue rescue = {
        .physics = physics,
        .id = id,
        .on_grid = model_has(actor->model, MODEL_ON_GRID),
        .from = {clamp32(actor->at.x, 0, size.x - 1), clamp32(actor->at.y, 0, size.y - 1)},
        .least = INT64_MAX,
    };
    search(&rescue, sorts);
    if (rescue.least == INT64_MAX) {
        report_no_room(physics, id, tile_of(rescue.from));
        return;
    }

    actor->at = rescue.best;
    if (actor->flags & ACTOR_STEPPING) {
        actor->flags &= (uint8_t)~ACTOR_STEPPING;
        actor->velocity = (koma_vec){0, 0};
        actor_note_change(physics->sim, id);
    }
    if (rescue.on_grid) {
        occupancy_hold(physics, id, tile_of(actor->at), tile_of(actor->at));
        return;
    }
    /* The lattice is coarse, so the actor goes back until it meets the wall. */
    const koma_vec back = vec_sub(rescue.from, rescue.best);
    const koma_fixed distance = vec_length(back);
    if (distance > 0)
        walls_slide(physics, id, vec_scale(back, min32(distance, KOMA_TILE), distance),
                    SLIDE_PUSHED);
    actor_wrap(physics->sim, id);
}

static void rescue_if_buried(struct physics *physics, uint32_t id, struct closed_sorts *sorts)
{
    struct actor *actor = sim_actor(physics->sim, id);
    const bool placed_on_grid =
        (actor->flags & ACTOR_PLACED) && model_has(actor->model, MODEL_ON_GRID);
    actor_wrap(physics->sim, id);
    if (!sim_traits(physics->sim, id)->solid) {
        if (placed_on_grid)
            actor->at = tile_centre(tile_of(actor->at));
    } else if (placed_on_grid || !walls_admit(physics, id, actor->at)) {
        find_room(physics, id, sorts);
    }
}

void rescue_buried(struct physics *physics)
{
    if (!physics->sim->stale.walls_grew && !physics->sim->stale.placed_any)
        return;
    physics_prepare(physics);
    occupancy_forget(physics);
    struct closed_sorts sorts;
    sorts.count = 0;
    const id_array suspects = physics->movers;
    for (uint32_t i = 0; i < suspects.count && !sim_stopped(physics->sim); i++)
        if (physics->sim->stale.walls_grew ||
            (sim_actor(physics->sim, suspects.at[i])->flags & ACTOR_PLACED))
            rescue_if_buried(physics, suspects.at[i], &sorts);
    closed_sorts_free(&sorts);
    for (uint32_t i = 0; i < physics->sim->scene_actors.count; i++)
        sim_actor(physics->sim, physics->sim->scene_actors.at[i])->flags &= (uint8_t)~ACTOR_PLACED;
    physics->sim->stale.walls_grew = physics->sim->stale.placed_any = false;
}

static bool has_lost_its_tiles(struct physics *physics, uint32_t id)
{
    const struct actor *actor = sim_actor(physics->sim, id);
    const struct box step = actor_step_tiles(actor);
    occupancy_forget(physics);
    return model_has(actor->model, MODEL_ON_GRID) &&
           (occupancy_holder(physics, step.min, id) != NONE ||
            occupancy_holder(physics, step.max, id) != NONE);
}

void rescue_if_displaced(struct physics *physics, uint32_t id)
{
    const koma_vec at = sim_actor(physics->sim, id)->at;
    physics_prepare(physics);
    if (sim_stopped(physics->sim) || !sim_traits(physics->sim, id)->solid ||
        (walls_admit(physics, id, at) && !has_lost_its_tiles(physics, id)))
        return;
    actor_place(physics->sim, id, at);
    rescue_buried(physics);
}
