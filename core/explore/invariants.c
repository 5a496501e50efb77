#include "core/explore/invariants.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/number.h"
#include "core/base/sort.h"
#include "core/collide/physics.h"
#include "core/explore/overlap.h"
#include "core/explore/trial.h"
#include "core/state/actor.h"
#include "core/state/scene.h"
#include "core/state/seats.h"

static const struct shape TILE_SHAPE = {
    .kind = KOMA_SHAPE_RECT,
    .half = {KOMA_TILE / 2, KOMA_TILE / 2},
    .bounds = {{-KOMA_TILE / 2, -KOMA_TILE / 2}, {KOMA_TILE / 2, KOMA_TILE / 2}},
};

static bool no_memory(koma_trial *trial)
{
    return error_no_memory(&trial->fault.error);
}

static struct placed placed_actor(const koma_world *world, uint32_t id)
{
    return (struct placed){&sim_traits(&world->sim, id)->shape, world->sim.map->points.at,
                           sim_actor(&world->sim, id)->at};
}

/* ---- Walls ---- */

struct actor_path {
    uint32_t id;
    struct placed body;
    koma_vec from; /* where a straight path started; for any other, where it ended */
    struct box bounds;
};

static bool was_in_scene(const koma_trial *trial, uint32_t id)
{
    if (id >= trial->before.count)
        return false;
    const struct actor *before = &trial->before.at[id];
    const struct actor *now = sim_actor(&trial->world->sim, id);
    return (before->flags & (ACTOR_ALIVE | ACTOR_HIDDEN)) == ACTOR_ALIVE &&
           before->generation == now->generation && before->scene == now->scene;
}

/* Scripts and rules run after actors move, so a path may cross a wall that they have just made. */
static bool tile_was_wall(const koma_trial *trial, koma_vec tile, uint64_t ignores)
{
    const struct sim *sim = &trial->world->sim;
    const uint8_t symbol = scene_symbol_under(sim, &trial->tiles_before, tile);
    return symbol == 0 || ((sim->map->tile_flags[symbol] & TILE_SOLID) &&
                           !(sim->map->tiles[symbol].tags & ignores));
}

static bool actor_was_wall(const koma_trial *trial, uint32_t id)
{
    if (!was_in_scene(trial, id))
        return false;
    const struct actor *before = &trial->before.at[id];
    return vec_is_zero(trial_moved(trial, id)) && !model_has(before->model, MODEL_MOVES) &&
           !(before->flags & (ACTOR_HAS_WALK_ORDER | ACTOR_STEPPING));
}

/* Only an actor that went by exactly its velocity is known to have gone straight. Any other may
 * have slid round a wall, or been put beyond it by a script. */
static struct actor_path path_of(const koma_trial *trial, uint32_t id)
{
    const struct actor *actor = sim_actor(&trial->world->sim, id);
    const struct placed body = placed_actor(trial->world, id);
    const bool straight =
        was_in_scene(trial, id) && vec_equal(trial_moved(trial, id), actor->velocity);
    const koma_vec from = straight ? trial->before.at[id].at : actor->at;
    return (struct actor_path){
        id, body, from,
        box_union(box_moved(body.shape->bounds, body.at), (struct box){from, from})};
}

/* A push is a second leg, and the two may go round a wall. */
static bool was_pushed(const koma_world *world, uint32_t id)
{
    koma_touch touch;
    for (uint32_t cursor = 0; koma_world_next_touch(world, &cursor, &touch);)
        if (touch.self.id == id && touch.kind == KOMA_TOUCH_ACTOR &&
            sim_traits(&world->sim, touch.other.id)->solid &&
            actor_is_mover(&world->sim, touch.other.id))
            return true;
    return false;
}

static bool went_through(const koma_world *world, const struct actor_path *path, struct placed wall)
{
    return overlap_path(path->from, path->body.at, wall) && !was_pushed(world, path->id);
}

static bool clear_of_tiles(koma_trial *trial, const struct actor_path *path)
{
    const koma_world *world = trial->world;
    const uint64_t ignores = sim_traits(&world->sim, path->id)->ignores;
    const uint8_t wraps = sim_traits(&world->sim, path->id)->wraps;
    const koma_vec first = tile_of(path->bounds.min);
    const koma_vec last = tile_of(path->bounds.max);
    for (koma_vec tile = first; tile.y <= last.y; tile.y++) {
        for (tile.x = first.x; tile.x <= last.x; tile.x++) {
            const koma_vec source = scene_tile_wrapped(world->sim.scene, tile, wraps);
            if (!(scene_tile_flags(&world->sim, source) & TILE_SOLID))
                continue;
            const uint8_t symbol = scene_symbol(&world->sim, source);
            const struct placed wall = {.shape = &TILE_SHAPE, .at = tile_centre(tile)};
            if (world->sim.map->tiles[symbol].tags & ignores)
                continue;
            if (overlap_body(path->body, wall))
                return symbol ? trial_fail(trial, path->id,
                                           "is inside the solid tile at %" PRId32 ",%" PRId32,
                                           tile.x, tile.y)
                              : trial_fail(trial, path->id, "is past the scene's edge");
            if (went_through(world, path, wall) && tile_was_wall(trial, source, ignores))
                return trial_fail(trial, path->id,
                                  "went through the solid tile at %" PRId32 ",%" PRId32, tile.x,
                                  tile.y);
        }
    }
    return true;
}

static bool clear_of_actors(koma_trial *trial, const struct actor_path *path)
{
    const koma_world *world = trial->world;
    struct invariants *own = &trial->invariants;
    if (own->walls.count == 0)
        return true;
    if (!broad_query(&own->wall_index, path->bounds))
        return no_memory(trial);
    for (uint32_t i = 0; i < own->wall_index.found.count; i++) {
        const uint32_t id = own->walls.at[own->wall_index.found.at[i]];
        const struct placed wall = placed_actor(world, id);
        /* One that falls is held by its feet and not by its centre, and may drop through at will.
         */
        if (traits_ignore(sim_traits(&world->sim, path->id), sim_traits(&world->sim, id)) ||
            (wall.shape->oneway && actor_falls(sim_actor(&world->sim, path->id))))
            continue;
        if (overlap_body(path->body, wall))
            return trial_fail(trial, path->id, "is inside the still solid actor %" PRIu32, id);
        if (went_through(world, path, wall) && actor_was_wall(trial, id))
            return trial_fail(trial, path->id, "went through the still solid actor %" PRIu32, id);
    }
    return true;
}

static bool index_walls(struct invariants *own, const koma_world *world)
{
    const uint32_t count = own->wall_bounds.count;
    const bool same = count == own->wall_index.boxes.count &&
                      (count == 0 || memcmp(own->wall_bounds.at, own->wall_index.boxes.at,
                                            count * sizeof *own->wall_bounds.at) == 0);
    return same || (ARRAY_COPY(&own->wall_index.boxes, &own->wall_bounds) &&
                    broad_index(&own->wall_index, scene_size(world->sim.scene).x));
}

static bool solids_are_clear(koma_trial *trial)
{
    struct invariants *own = &trial->invariants;
    if (!index_walls(own, trial->world))
        return no_memory(trial);
    for (uint32_t i = 0; i < own->movers.count; i++) {
        const struct actor_path path = path_of(trial, own->movers.at[i]);
        if (!clear_of_tiles(trial, &path) || !clear_of_actors(trial, &path))
            return false;
    }
    return true;
}

/* ---- Grids ---- */

static bool is_on_its_line(koma_trial *trial, uint32_t id)
{
    const struct actor *actor = sim_actor(&trial->world->sim, id);
    const koma_vec off = vec_sub(actor->at, tile_centre(tile_of(actor->at)));
    if (vec_is_zero(actor->velocity) && !vec_is_zero(off))
        return trial_fail(trial, id, "is a grid actor, and rests off a tile's centre");
    /* By size alone, since the middle of a diagonal is a corner of four tiles. */
    return llabs((int64_t)off.x * actor->velocity.y) == llabs((int64_t)off.y * actor->velocity.x) ||
           trial_fail(trial, id, "is a grid actor, and is off its line");
}

static int compare_tiles_held(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static bool tiles_are_unshared(koma_trial *trial)
{
    const uint32_t count = trial->invariants.tiles_held.count;
    uint64_t *held = trial->invariants.tiles_held.at;
    if (count < 2)
        return true;
    sort_stably(held, count, sizeof *held, compare_tiles_held);
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t id = (uint32_t)held[i];
        const uint32_t other = (uint32_t)held[i - 1];
        if (held[i] >> 32 == held[i - 1] >> 32 &&
            !traits_ignore(sim_traits(&trial->world->sim, id),
                           sim_traits(&trial->world->sim, other)))
            return trial_fail(trial, id, "shares a tile with the grid actor %" PRIu32, other);
    }
    return true;
}

/* ---- Every actor, and the camera ---- */

static bool is_in_range(koma_trial *trial, uint32_t id)
{
    const struct actor *actor = sim_actor(&trial->world->sim, id);
    if (actor->dir < 0 || actor->dir >= TURN)
        return trial_fail(trial, id, "heads at %s degrees", number_format(actor->dir).text);
    const koma_vec size = scene_size(trial->world->sim.scene);
    if (actor_is_mover(&trial->world->sim, id) &&
        !vec_equal(actor->at,
                   vec_wrapped(actor->at, size, sim_traits(&trial->world->sim, id)->wraps)))
        return trial_fail(trial, id, "wraps, and yet is outside the scene");
    /* Each component, since a script can set them one by one; a bounce can turn both into one. */
    return vec_extent(actor->velocity) <= SPEED_MAX * 3 / 2 ||
           trial_fail(trial, id, "goes faster than anything may");
}

/* Lists a solid actor for the checks that compare it with others. */
static bool list_solid(struct invariants *own, const koma_world *world, uint32_t id)
{
    const struct actor *actor = sim_actor(&world->sim, id);
    if (!actor_is_mover(&world->sim, id))
        return ARRAY_PUSH(&own->walls, id) &&
               ARRAY_PUSH(&own->wall_bounds,
                          box_moved(sim_traits(&world->sim, id)->shape.bounds, actor->at));
    return ARRAY_PUSH(&own->movers, id) &&
           (!model_has(actor->model, MODEL_ON_GRID) ||
            ARRAY_PUSH(&own->tiles_held,
                       (uint64_t)scene_tile_index(world->sim.scene, tile_of(actor->at)) << 32 |
                           id));
}

static bool actors_are_sound(koma_trial *trial)
{
    const koma_world *world = trial->world;
    struct invariants *own = &trial->invariants;
    own->movers.count = own->walls.count = own->wall_bounds.count = own->tiles_held.count = 0;
    for (uint32_t i = 0; i < world->sim.scene_actors.count; i++) {
        const uint32_t id = world->sim.scene_actors.at[i];
        if (!actor_is_present(&world->sim, id) || actor_has_quit(&world->sim, id))
            continue;
        if (!is_in_range(trial, id) ||
            (model_has(sim_actor(&world->sim, id)->model, MODEL_ON_GRID) &&
             !is_on_its_line(trial, id)))
            return false;
        if (sim_traits(&world->sim, id)->solid && !list_solid(own, world, id))
            return no_memory(trial);
    }
    return true;
}

static bool axis_is_in_bounds(koma_fixed corner, int32_t view_units, koma_fixed scene)
{
    const koma_fixed spare = scene - view_units * KOMA_UNIT;
    return spare < 0 ? corner == spare / 2 : corner >= 0 && corner <= spare;
}

static bool camera_is_in_bounds(koma_trial *trial, const struct player *player)
{
    const koma_vec corner = player->camera.at;
    const koma_vec view = player->view;
    const koma_vec scene = scene_size(trial->world->sim.scene);
    return (axis_is_in_bounds(corner.x, view.x, scene.x) &&
            axis_is_in_bounds(corner.y, view.y, scene.y)) ||
           trial_fail(trial, NONE, "the camera, at (%s, %s), is out of bounds",
                      number_format(corner.x).text, number_format(corner.y).text);
}

bool invariants_check(koma_trial *trial)
{
    bool hold = actors_are_sound(trial) && solids_are_clear(trial) && tiles_are_unshared(trial);
    FOR_EACH_PLAYER (&trial->world->sim, player)
        hold = hold && camera_is_in_bounds(trial, player);
    return hold;
}

void invariants_free(struct invariants *invariants)
{
    ARRAY_FREE(&invariants->movers);
    ARRAY_FREE(&invariants->walls);
    ARRAY_FREE(&invariants->wall_bounds);
    ARRAY_FREE(&invariants->tiles_held);
    broad_free(&invariants->wall_index);
}
