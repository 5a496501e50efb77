#include "core/world/actor.h"

#include <string.h>

#include "core/base/random.h"
#include "core/base/search.h"
#include "core/collide/physics.h"
#include "core/move/errand.h"
#include "core/world/scene.h"

enum {
    /* A removed actor's id stays out of use until the contacts that name it have ended. */
    ID_HOLD_TICKS = 2
};

koma_handle actor_handle(const koma_world *world, uint32_t id)
{
    return (koma_handle){id, world_actor(world, id)->generation};
}

uint32_t actor_resolve(const koma_world *world, koma_handle handle)
{
    if (handle.id >= world->state.actors.count)
        return NONE;
    const struct actor *actor = world_actor(world, handle.id);
    const bool exists = actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN);
    return exists && actor->generation == handle.generation ? handle.id : NONE;
}

const char *actor_name(const koma_world *world, uint32_t id)
{
    const koma_map *map = world->map;
    if (id == PLAYER_ID)
        return "player";
    return map_text(map, id < map->placements.count ? map->placements.at[id].name : 0);
}

const char *actor_kind_name(const koma_world *world, uint32_t id)
{
    const uint32_t kind = world_traits(world, id)->kind;
    return map_text(world->map,
                    kind == NONE || kind == PLAYER_KIND ? 0 : world->map->kinds.at[kind].name);
}

struct actor actor_from_placement(const koma_world *world, const struct placement *placement,
                                  uint32_t scene)
{
    const struct traits *traits = &world->map->traits.at[placement->traits];
    return (struct actor){
        .at = placement->at,
        .dir = angle_wrap(placement->dir),
        .speed = traits->speed,
        .traits = placement->traits,
        .random = random_stream(world->state.seed, placement->key),
        .generation = 1,
        .scene = (uint16_t)scene,
        .sprite = traits->sprite,
        .model = (uint8_t)traits->model,
        .flags = (uint8_t)(ACTOR_ALIVE | (traits->hidden ? ACTOR_HIDDEN : 0) |
                           (traits->model == KOMA_GRID ? ACTOR_PLACED : 0)),
    };
}

static bool scene_ends_before(const void *scene, const void *id)
{
    const struct span placements = ((const struct scene *)scene)->placements;
    return placements.first + placements.count <= *(const uint32_t *)id;
}

struct actor actor_as_placed(const koma_world *world, uint32_t id)
{
    const koma_map *map = world->map;
    if (id == PLAYER_ID)
        return actor_from_placement(world, &map->scenes.at[0].player, 0);
    return actor_from_placement(world, &map->placements.at[id],
                                SEARCH_SORTED(&map->scenes, &id, scene_ends_before));
}

static void set_vars(const koma_map *map, struct span values, int32_t *row)
{
    for (uint32_t i = values.first; i < values.first + values.count; i++)
        row[map->own_var_values.at[i].var] = map->own_var_values.at[i].value;
}

void actor_initial_vars(const koma_map *map, const struct traits *traits, int32_t *row)
{
    memset(row, 0, map->own_vars.count * sizeof *row);
    if (traits->kind != NONE)
        set_vars(map, map->kinds.at[traits->kind].own_vars, row);
    set_vars(map, traits->own_vars, row);
}

static koma_vec within_margin(const koma_world *world, uint32_t scene, koma_vec at)
{
    const koma_vec size = scene_size(&world->map->scenes.at[scene]);
    return (koma_vec){clamp32(at.x, -SCENE_MARGIN, size.x + SCENE_MARGIN),
                      clamp32(at.y, -SCENE_MARGIN, size.y + SCENE_MARGIN)};
}

/* The lowest id that no placement owns and no actor uses, or NONE. */
static uint32_t claim_id(koma_world *world)
{
    actor_array *actors = &world->state.actors;
    uint32_t id = world->free_from;
    while (id < actors->count && actors->at[id].flags)
        id++;
    world->free_from = id;
    if (id < actors->count)
        return id;
    if (id >= ACTORS_MAX) {
        world_fail(world, KOMA_OVER_LIMIT, 0, "spawning would pass the limit of %d actors",
                   ACTORS_MAX);
        return NONE;
    }
    const size_t values = own_var_values(world->map, id + 1);
    const bool allocated = ARRAY_RESIZE(&world->state.progress.own_vars, values) &&
                           ARRAY_PUSH(actors, (struct actor){0});
    return world_allocated(world, allocated) ? id : NONE;
}

uint32_t actor_spawn(koma_world *world, uint32_t kind, koma_vec at, uint32_t *random)
{
    /* Drawn first, because `random` may point into the actors, which a new one can move. */
    const uint32_t scene = world->state.progress.scene;
    const struct placement placement = {.traits = world->map->kinds.at[kind].traits,
                                        .at = within_margin(world, scene, at),
                                        .dir = world->map->kinds.at[kind].dir,
                                        .key = random_next(random)};
    const uint32_t id = claim_id(world);
    if (id == NONE || !world_allocated(world, ARRAY_PUSH(&world->changed, id)))
        return NONE;

    struct actor *actor = world_actor(world, id);
    const uint32_t generation = actor->generation + 1;
    *actor = actor_from_placement(world, &placement, scene);
    actor->generation = generation;
    actor->flags = (uint8_t)((actor->flags & ACTOR_HIDDEN) | ACTOR_UNBORN | ACTOR_PLACED);
    actor_initial_vars(world->map, world_traits(world, id), world_own_vars(world, id));
    return id;
}

void actor_remove(koma_world *world, uint32_t id)
{
    struct actor *actor = world_actor(world, id);
    if (id == PLAYER_ID || (actor->flags & ACTOR_DOOMED) ||
        !(actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN)))
        return;
    if ((actor->flags & ACTOR_UNBORN) || world_allocated(world, ARRAY_PUSH(&world->changed, id)))
        actor->flags |= ACTOR_DOOMED;
}

/* Stops any step, and has the actor checked against the walls. */
static void mark_placed(koma_world *world, uint32_t id)
{
    struct actor *actor = world_actor(world, id);
    if (actor->flags & ACTOR_STEPPING)
        actor->velocity = (koma_vec){0, 0};
    actor->flags = (uint8_t)((actor->flags & ~ACTOR_STEPPING) | ACTOR_PLACED);
    world->physics->placed_any = true;
    physics_notice(world, id);
}

void actor_set_hidden(koma_world *world, uint32_t id, bool hidden)
{
    struct actor *actor = world_actor(world, id);
    if (id == PLAYER_ID || hidden == ((actor->flags & ACTOR_HIDDEN) != 0))
        return;
    actor->flags ^= ACTOR_HIDDEN;
    errand_cancel(world, id);
    mark_placed(world, id);
}

void actor_place(koma_world *world, uint32_t id, koma_vec at)
{
    struct actor *actor = world_actor(world, id);
    struct errand *errand = errand_find(world, id);
    actor->at = within_margin(world, actor->scene, at);
    if (errand)
        errand->has_waypoint = false;
    mark_placed(world, id);
}

void actor_set_velocity(koma_world *world, uint32_t id, koma_vec velocity)
{
    struct actor *actor = world_actor(world, id);
    if (model_drifts(actor->model)) {
        if (actor->flags & ACTOR_STEPPING)
            mark_placed(world, id);
        actor->velocity = (koma_vec){clamp32(velocity.x, -SPEED_MAX, SPEED_MAX),
                                     clamp32(velocity.y, -SPEED_MAX, SPEED_MAX)};
    }
}

/* A wanderer works out its velocity only when it turns. */
static void renew_heading(struct actor *actor)
{
    if (actor->model == KOMA_WANDER && !(actor->flags & ACTOR_STEPPING) &&
        !vec_is_zero(actor->velocity))
        actor->velocity = vec_along(angle_direction(actor->dir), actor->speed);
}

void actor_set_dir(koma_world *world, uint32_t id, koma_fixed dir)
{
    world_actor(world, id)->dir = angle_wrap(dir);
    renew_heading(world_actor(world, id));
}

void actor_set_speed(koma_world *world, uint32_t id, koma_fixed speed)
{
    world_actor(world, id)->speed = clamp32(speed, 0, SPEED_MAX);
    renew_heading(world_actor(world, id));
}

void actor_set_model(koma_world *world, uint32_t id, koma_model model)
{
    struct actor *actor = world_actor(world, id);
    if (actor->model == model || !shape_is_simple(&world_traits(world, id)->shape))
        return;
    /* Stepping on to ice keeps the walker's momentum. */
    if (model_drifts(model))
        actor->flags &= (uint8_t)~ACTOR_STEPPING;
    else
        actor->velocity = (koma_vec){0, 0};
    actor->model = (uint8_t)model;
    actor->timer_ticks = 0;
    actor->walked = 0;
    if (id == PLAYER_ID)
        world->state.progress.pilot.kept_tap = (struct stick){0};
    actor_place(world, id, actor->at);
}

static void list_cast(koma_world *world)
{
    const actor_array *actors = &world->state.actors;
    const struct span placed = world->scene->placements;
    const uint32_t first_spawned = world->map->placements.count;
    const struct span spans[] = {
        {PLAYER_ID, 1}, placed, {first_spawned, actors->count - first_spawned}};
    world->cast.count = 0;
    world->cast_version++;
    if (!world_allocated(world, ARRAY_RESERVE(&world->cast, 1 + placed.count + spans[2].count)))
        return;
    for (const struct span *span = spans; span < spans + LENGTH(spans); span++)
        for (uint32_t id = span->first; id < span->first + span->count; id++)
            if ((actors->at[id].flags & ACTOR_ALIVE) &&
                actors->at[id].scene == world->state.progress.scene)
                world->cast.at[world->cast.count++] = id;
}

/* True while the actor needs to be seen to again. */
static bool settle(koma_world *world, uint32_t id, bool *cast_changed)
{
    struct actor *actor = world_actor(world, id);
    if (!(actor->flags & (ACTOR_ALIVE | ACTOR_UNBORN))) {
        if (--actor->timer_ticks > 0)
            return true;
        actor->flags = 0;
        if (id >= world->map->placements.count && id < world->free_from)
            world->free_from = id;
        return false;
    }
    const bool doomed = actor->flags & ACTOR_DOOMED;
    if (doomed) {
        actor->flags = ACTOR_DOOMED;
        actor->timer_ticks = ID_HOLD_TICKS;
    } else {
        actor->flags ^= ACTOR_UNBORN | ACTOR_ALIVE;
        world->physics->placed_any = true;
    }
    physics_notice(world, id);
    *cast_changed = true;
    return doomed;
}

void actors_settle(koma_world *world)
{
    bool cast_changed = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->changed.count; i++)
        if (settle(world, world->changed.at[i], &cast_changed))
            world->changed.at[kept++] = world->changed.at[i];
    world->changed.count = kept;
    if (cast_changed)
        list_cast(world);
}

void actors_refresh(koma_world *world)
{
    list_cast(world);
    world->free_from = world->map->placements.count;
    world->changed.count = 0;
    for (uint32_t id = 0; id < world->state.actors.count; id++)
        if (world_actor(world, id)->flags & (ACTOR_UNBORN | ACTOR_DOOMED))
            world_allocated(world, ARRAY_PUSH(&world->changed, id));
}
