#include "core/collide/rescue.h"

#include "core/collide/physics.h"
#include "core/collide/walls.h"
#include "core/move/occupancy.h"
#include "core/world/actor.h"
#include "core/world/scene.h"

enum {
    FINE_PITCH = 4 * KOMA_UNIT,
    FINE_RINGS = 16,
};

struct rescue {
    koma_world *world;
    uint32_t id;
    bool on_grid;
    koma_vec from, best;
    int64_t least; /* the square of the distance between those */
};

static void consider(struct rescue *rescue, koma_vec at)
{
    koma_world *world = rescue->world;
    const koma_vec way = vec_sub(at, rescue->from);
    world->physics->work++;
    if (vec_dot(way, way) < rescue->least && walls_admit(world, rescue->id, at) &&
        !(rescue->on_grid && occupancy_holder(world, tile_of(at), rescue->id) != NONE)) {
        rescue->best = at;
        rescue->least = vec_dot(way, way);
    }
}

/* Tries a lattice ring by ring, until no point of the next ring can be nearer. */
static void search_lattice(struct rescue *rescue, koma_vec centre, koma_fixed pitch, int32_t rings)
{
    const koma_vec size = scene_size(rescue->world->scene);
    const struct box inside = {{-(centre.x / pitch), -(centre.y / pitch)},
                               {(size.x - centre.x) / pitch, (size.y - centre.y) / pitch}};
    for (int32_t ring = 0; ring <= rings && physics_afford(rescue->world, 1); ring++) {
        const int64_t nearest = (int64_t)max32(ring - 1, 0) * pitch;
        if (nearest * nearest >= rescue->least)
            return;
        for (int32_t y = max32(-ring, inside.min.y); y <= min32(ring, inside.max.y); y++)
            for (int32_t x = -ring; x <= ring; x += abs32(y) == ring ? 1 : 2 * ring)
                if (x >= inside.min.x && x <= inside.max.x)
                    consider(rescue, (koma_vec){centre.x + x * pitch, centre.y + y * pitch});
    }
}

static void report_no_room(koma_world *world, uint32_t id, koma_vec tile)
{
    const char *name = *actor_name(world, id) ? actor_name(world, id) : actor_kind_name(world, id);
    world_fail(world, KOMA_OVER_LIMIT, 0,
               "%s at %d,%d is inside a wall, and scene '%s' has no room for it",
               *name ? name : "the actor", tile.x, tile.y, koma_world_scene(world));
}

static void find_room(koma_world *world, uint32_t id)
{
    struct actor *actor = world_actor(world, id);
    const koma_vec size = scene_size(world->scene);
    struct rescue rescue = {
        .world = world,
        .id = id,
        .on_grid = actor->model == KOMA_GRID,
        .from = {clamp32(actor->at.x, 0, size.x - 1), clamp32(actor->at.y, 0, size.y - 1)},
        .least = INT64_MAX,
    };
    if (!rescue.on_grid)
        search_lattice(&rescue, rescue.from, FINE_PITCH, FINE_RINGS);
    search_lattice(&rescue, tile_centre(tile_of(rescue.from)), KOMA_TILE,
                   vec_extent(size) / KOMA_TILE);
    if (rescue.least == INT64_MAX) {
        report_no_room(world, id, tile_of(rescue.from));
        return;
    }

    actor->at = rescue.best;
    if (actor->flags & ACTOR_STEPPING) {
        actor->flags &= (uint8_t)~ACTOR_STEPPING;
        actor->velocity = (koma_vec){0, 0};
        physics_notice(world, id);
    }
    if (rescue.on_grid) {
        occupancy_hold(world, id, tile_of(actor->at), tile_of(actor->at));
        return;
    }
    /* The lattice is coarse, so the actor goes back until it meets the wall. */
    const koma_vec back = vec_sub(rescue.from, rescue.best);
    const koma_fixed distance = vec_length(back);
    if (distance > 0)
        walls_slide(world, id, vec_scale(back, min32(distance, KOMA_TILE), distance), SLIDE_PUSHED);
}

static void rescue_if_buried(koma_world *world, uint32_t id)
{
    struct actor *actor = world_actor(world, id);
    const bool placed_on_grid = (actor->flags & ACTOR_PLACED) && actor->model == KOMA_GRID;
    if (!world_traits(world, id)->solid) {
        if (placed_on_grid)
            actor->at = tile_centre(tile_of(actor->at));
    } else if (placed_on_grid || !walls_admit(world, id, actor->at)) {
        find_room(world, id);
    }
}

void rescue_buried(koma_world *world)
{
    struct physics *physics = world->physics;
    if (!physics->walls_grew && !physics->placed_any)
        return;
    physics_prepare(world);
    occupancy_forget(world);
    const id_array suspects = physics->movers;
    for (uint32_t i = 0; i < suspects.count && world->error.status == KOMA_OK; i++)
        if (physics->walls_grew || (world_actor(world, suspects.at[i])->flags & ACTOR_PLACED))
            rescue_if_buried(world, suspects.at[i]);
    for (uint32_t i = 0; i < world->cast.count; i++)
        world_actor(world, world->cast.at[i])->flags &= (uint8_t)~ACTOR_PLACED;
    physics->walls_grew = physics->placed_any = false;
}
