#include "core/collide/rescue.h"

#include "core/collide/occupancy.h"
#include "core/collide/physics.h"
#include "core/collide/walls.h"
#include "core/state/actor.h"
#include "core/state/scene.h"

enum {
    FINE_PITCH = 4 * KOMA_UNIT,
    FINE_RINGS = 16,
};

struct rescue {
    struct physics *physics;
    uint32_t id;
    bool on_grid;
    koma_vec from, best;
    int64_t least; /* the square of the distance between those */
};

static void consider(struct rescue *rescue, koma_vec at)
{
    struct physics *physics = rescue->physics;
    const koma_vec way = vec_sub(at, rescue->from);
    physics->work++;
    if (vec_dot(way, way) < rescue->least && walls_admit(physics, rescue->id, at) &&
        !(rescue->on_grid && occupancy_holder(physics, tile_of(at), rescue->id) != NONE)) {
        rescue->best = at;
        rescue->least = vec_dot(way, way);
    }
}

/* Tries a lattice ring by ring, until no point of the next ring can be nearer. */
static void search_lattice(struct rescue *rescue, koma_vec centre, koma_fixed pitch, int32_t rings)
{
    const koma_vec size = scene_size(rescue->physics->sim->scene);
    const struct box inside = {{-(centre.x / pitch), -(centre.y / pitch)},
                               {(size.x - centre.x) / pitch, (size.y - centre.y) / pitch}};
    for (int32_t ring = 0; ring <= rings && physics_afford(rescue->physics, 1); ring++) {
        const int64_t nearest = (int64_t)max32(ring - 1, 0) * pitch;
        if (nearest * nearest >= rescue->least)
            return;
        for (int32_t y = max32(-ring, inside.min.y); y <= min32(ring, inside.max.y); y++)
            for (int32_t x = -ring; x <= ring; x += abs32(y) == ring ? 1 : 2 * ring)
                if (x >= inside.min.x && x <= inside.max.x)
                    consider(rescue, (koma_vec){centre.x + x * pitch, centre.y + y * pitch});
    }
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

static void find_room(struct physics *physics, uint32_t id)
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
    if (!rescue.on_grid)
        search_lattice(&rescue, rescue.from, FINE_PITCH, FINE_RINGS);
    search_lattice(&rescue, tile_centre(tile_of(rescue.from)), KOMA_TILE,
                   vec_extent(size) / KOMA_TILE);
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

static void rescue_if_buried(struct physics *physics, uint32_t id)
{
    struct actor *actor = sim_actor(physics->sim, id);
    const bool placed_on_grid =
        (actor->flags & ACTOR_PLACED) && model_has(actor->model, MODEL_ON_GRID);
    actor_wrap(physics->sim, id);
    if (!sim_traits(physics->sim, id)->solid) {
        if (placed_on_grid)
            actor->at = tile_centre(tile_of(actor->at));
    } else if (placed_on_grid || !walls_admit(physics, id, actor->at)) {
        find_room(physics, id);
    }
}

void rescue_buried(struct physics *physics)
{
    if (!physics->sim->stale.walls_grew && !physics->sim->stale.placed_any)
        return;
    physics_prepare(physics);
    occupancy_forget(physics);
    const id_array suspects = physics->movers;
    for (uint32_t i = 0; i < suspects.count && !sim_stopped(physics->sim); i++)
        if (physics->sim->stale.walls_grew ||
            (sim_actor(physics->sim, suspects.at[i])->flags & ACTOR_PLACED))
            rescue_if_buried(physics, suspects.at[i]);
    for (uint32_t i = 0; i < physics->sim->scene_actors.count; i++)
        sim_actor(physics->sim, physics->sim->scene_actors.at[i])->flags &= (uint8_t)~ACTOR_PLACED;
    physics->sim->stale.walls_grew = physics->sim->stale.placed_any = false;
}
