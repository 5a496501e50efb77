/* The public ways to read and change a world between steps. */
#include <string.h>

#include "core/collide/nearby.h"
#include "core/world/actor.h"
#include "core/world/scene.h"

static uint32_t find(const koma_world *world, enum name_space space, const char *name)
{
    return map_find(world->map, space, world->state.progress.scene, name, strlen(name));
}

const koma_error *koma_world_error(const koma_world *world)
{
    return &world->error;
}

uint32_t koma_world_tick(const koma_world *world)
{
    return world->state.tick;
}

const char *koma_world_scene(const koma_world *world)
{
    return map_text(world->map, world->scene->name);
}

bool koma_world_finished(const koma_world *world)
{
    return world->state.progress.finished;
}

koma_vec koma_world_camera(const koma_world *world)
{
    return world->state.camera.at;
}

char koma_world_tile(const koma_world *world, int32_t column, int32_t row)
{
    const koma_vec tile = {column, row};
    if (!scene_has_tile(world->scene, tile))
        return '\0';
    return (char)world->tiles[scene_tile_index(world->scene, tile)];
}

bool koma_world_get_var(const koma_world *world, const char *name, int32_t *value)
{
    const uint32_t var = find(world, NAME_VAR, name);
    if (var != NONE)
        *value = world->state.progress.vars.at[var];
    return var != NONE;
}

bool koma_world_set_var(koma_world *world, const char *name, int32_t value)
{
    const uint32_t var = find(world, NAME_VAR, name);
    if (var != NONE)
        world->state.progress.vars.at[var] = value;
    return var != NONE;
}

koma_handle koma_world_player(const koma_world *world)
{
    return actor_handle(world, PLAYER_ID);
}

koma_handle koma_world_find(const koma_world *world, const char *name)
{
    const uint32_t id = find(world, NAME_ACTOR, name);
    if (id == NONE || !(world_actor(world, id)->flags & ACTOR_ALIVE))
        return (koma_handle){0};
    return actor_handle(world, id);
}

static bool overlaps(const koma_world *world, uint32_t id, struct box area)
{
    /* Only the part about the actor matters, and that is small enough for the narrow phase. */
    const struct box bounds =
        box_moved(world_traits(world, id)->shape.bounds, world_actor(world, id)->at);
    if (!actor_is_present(world, id) || !box_overlaps(area, bounds))
        return false;
    const koma_vec min = {max32(area.min.x, bounds.min.x - KOMA_UNIT),
                          max32(area.min.y, bounds.min.y - KOMA_UNIT)};
    const koma_vec max = {min32(area.max.x, bounds.max.x + KOMA_UNIT),
                          min32(area.max.y, bounds.max.y + KOMA_UNIT)};
    const struct body part = {{(max.x - min.x) / 2, (max.y - min.y) / 2}, false};
    const koma_vec centre = vec_add(min, part.half);
    return actor_sweep(world, id, part, centre, centre) >= 0;
}

uint32_t koma_world_query(const koma_world *world, koma_vec min, koma_vec max, koma_handle *found,
                          uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->cast.count && min.x <= max.x && min.y <= max.y; i++)
        if (overlaps(world, world->cast.at[i], (struct box){min, max}) && count++ < capacity)
            found[count - 1] = actor_handle(world, world->cast.at[i]);
    return count;
}

koma_status koma_actor_spawn(koma_world *world, const char *kind, koma_vec at, koma_handle *spawned)
{
    const uint32_t index = find(world, NAME_KIND, kind);
    if (index == NONE || index == PLAYER_KIND)
        return KOMA_BAD_ARGUMENT;
    if (world_stopped(world))
        return world->error.status;
    const uint32_t id = actor_spawn(world, index, at, &world->state.progress.random);
    if (id != NONE && spawned)
        *spawned = actor_handle(world, id);
    return world->error.status;
}

koma_status koma_actor_remove(koma_world *world, koma_handle handle)
{
    const uint32_t id = actor_resolve(world, handle);
    if (id == NONE || id == PLAYER_ID)
        return KOMA_BAD_ARGUMENT;
    if (!world_stopped(world))
        actor_remove(world, id);
    return world->error.status;
}

koma_status koma_actor_get(const koma_world *world, koma_handle handle, koma_actor *actor)
{
    const uint32_t id = actor_resolve(world, handle);
    if (id == NONE)
        return KOMA_BAD_ARGUMENT;
    const struct actor *found = world_actor(world, id);
    *actor = (koma_actor){.at = found->at,
                          .velocity = found->velocity,
                          .dir = found->dir,
                          .speed = found->speed,
                          .model = (koma_model)found->model,
                          .hidden = found->flags & ACTOR_HIDDEN,
                          .solid = world_traits(world, id)->solid,
                          .name = actor_name(world, id),
                          .kind = actor_kind_name(world, id)};
    return KOMA_OK;
}

koma_status koma_actor_set(koma_world *world, koma_handle handle, const koma_actor *actor)
{
    const uint32_t id = actor_resolve(world, handle);
    if (id == NONE || (uint32_t)actor->model > KOMA_CHASE || (id == PLAYER_ID && actor->hidden) ||
        (actor->model != KOMA_STILL && !shape_is_simple(&world_traits(world, id)->shape)))
        return KOMA_BAD_ARGUMENT;
    if (world_stopped(world))
        return world->error.status;

    /* Only what differs is set, since setting can stop a step or renew a heading. */
    const struct actor *now = world_actor(world, id);
    actor_set_model(world, id, actor->model);
    actor_set_hidden(world, id, actor->hidden);
    if (!vec_equal(actor->at, now->at))
        actor_place(world, id, actor->at);
    if (!vec_equal(actor->velocity, now->velocity))
        actor_set_velocity(world, id, actor->velocity);
    if (actor->dir != now->dir)
        actor_set_dir(world, id, actor->dir);
    if (actor->speed != now->speed)
        actor_set_speed(world, id, actor->speed);
    return KOMA_OK;
}

/* The cursor counts two sides for each contact. */
bool koma_world_next_touch(const koma_world *world, uint32_t *cursor, koma_touch *touch)
{
    const contact_array *contacts = &world->state.progress.contacts;
    while (*cursor / 2 < contacts->count && contacts->at[*cursor / 2].waiting)
        *cursor += 2;
    if (*cursor / 2 >= contacts->count)
        return false;

    const struct contact *contact = &contacts->at[*cursor / 2];
    *touch = (koma_touch){.kind = KOMA_TOUCH_WALL,
                          .phase = (koma_phase)contact->phase,
                          .self = actor_handle(world, contact->self),
                          .normal = vec_along(contact->normal, KOMA_UNIT)};
    if (contact->other >= CONTACT_TILE) {
        const koma_vec tile = scene_tile_at(world->scene, contact->other - CONTACT_TILE);
        touch->kind = KOMA_TOUCH_TILE;
        touch->column = tile.x;
        touch->row = tile.y;
    } else if (contact->other < CONTACT_WALL) {
        touch->kind = KOMA_TOUCH_ACTOR;
        touch->other = actor_handle(world, contact->other);
        if (*cursor % 2) {
            touch->other = touch->self;
            touch->self = actor_handle(world, contact->other);
            touch->normal = vec_negate(touch->normal);
        }
    }
    *cursor += touch->kind == KOMA_TOUCH_ACTOR ? 1 : 2;
    return true;
}
