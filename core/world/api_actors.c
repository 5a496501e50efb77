/* The API's handles, and its ways to read and change actors. */
#include <string.h>

#include "core/script/subject.h"
#include "core/state/fields.h"
#include "core/world/world.h"

static uint32_t find(const koma_world *world, enum name_space space, const char *name)
{
    return map_find(world->sim.map, space, world->sim.state.restartable.scene, name, strlen(name));
}

koma_handle world_handle(const koma_world *world, uint32_t id)
{
    const struct sim *sim = &world->sim;
    if (actor_is_placed(sim, id))
        return (koma_handle){id, 1};
    return (koma_handle){id, sim->state.restartable.serials.at[id - sim->map->placements.count]};
}

uint32_t world_resolve(const koma_world *world, koma_handle handle)
{
    const struct sim *sim = &world->sim;
    if (handle.id >= sim->state.actors.count ||
        world_handle(world, handle.id).generation != handle.generation)
        return NONE;
    return actor_resolve(sim, actor_ref_of(sim, handle.id));
}

koma_handle koma_world_player(const koma_world *world)
{
    return world_handle(world, world_player(world)->id);
}

koma_handle koma_world_find(const koma_world *world, const char *name)
{
    const uint32_t named = find(world, NAME_ACTOR, name);
    const uint32_t id = named == FIRST_PLAYER ? world->sim.selected : named;
    if (id == NONE || !(sim_actor(&world->sim, id)->flags & ACTOR_ALIVE))
        return (koma_handle){0};
    return world_handle(world, id);
}

uint32_t koma_world_actors(const koma_world *world, koma_handle *found, uint32_t capacity)
{
    const id_array *actors = &world->sim.scene_actors;
    for (uint32_t i = 0; i < actors->count && i < capacity; i++)
        found[i] = world_handle(world, actors->at[i]);
    return actors->count;
}

koma_status koma_actor_spawn(koma_world *world, const char *kind, koma_vec at, koma_handle *spawned)
{
    struct sim *sim = &world->sim;
    const uint32_t index = find(world, NAME_KIND, kind);
    if (index == NONE || index == PLAYER_KIND)
        return KOMA_BAD_ARGUMENT;
    if (world_admit_change(world) != KOMA_OK)
        return world_admit_change(world);
    const uint32_t id = actor_spawn(sim, index, at, &sim->state.restartable.random);
    if (id != NONE && spawned)
        *spawned = world_handle(world, id);
    return sim->error.status;
}

koma_status koma_actor_remove(koma_world *world, koma_handle handle)
{
    const uint32_t id = world_resolve(world, handle);
    if (id == NONE || actor_is_player(&world->sim, id))
        return KOMA_BAD_ARGUMENT;
    if (world_admit_change(world) == KOMA_OK)
        actor_remove(&world->sim, id);
    return world_admit_change(world);
}

/* The layout of koma_actor is a promise, so a new field is reached by its name instead. */
koma_actor world_describe_actor(const koma_world *world, uint32_t id, const struct actor *actor)
{
    const struct sim *sim = &world->sim;
    return (koma_actor){.at = actor->at,
                        .velocity = actor->velocity,
                        .dir = actor->dir,
                        .speed = actor->speed,
                        .model = (koma_model)actor->model,
                        .hidden = actor->flags & ACTOR_HIDDEN,
                        .solid = sim_traits(sim, id)->solid,
                        .name = actor_name(sim, id),
                        .kind = actor_kind_name(sim, id)};
}

koma_status koma_actor_get(const koma_world *world, koma_handle handle, koma_actor *actor)
{
    const uint32_t id = world_resolve(world, handle);
    if (id == NONE)
        return KOMA_BAD_ARGUMENT;
    *actor = world_describe_actor(world, id, sim_actor(&world->sim, id));
    return KOMA_OK;
}

/* Only what differs is set, since setting can stop a step or renew a heading. */
static void change_field(koma_world *world, uint32_t id, enum field field, int32_t stored)
{
    const struct actor *actor = sim_actor(&world->sim, id);
    const koma_vec at = actor->at;
    if (field_get(actor, field) == stored)
        return;
    field_set(&world->sim, id, field, field_value(field, stored));
    if (!vec_equal(at, actor->at))
        query_index_note_move(world->queries, &world->sim, id);
}

koma_status koma_actor_set(koma_world *world, koma_handle handle, const koma_actor *actor)
{
    const struct sim *sim = &world->sim;
    const uint32_t id = world_resolve(world, handle);
    if (id == NONE || !model_name(sim->map, actor->model) ||
        (actor->model != sim_actor(sim, id)->model && model_is_hidden(sim->map, actor->model)) ||
        (actor_is_player(sim, id) && actor->hidden) ||
        (model_has(actor->model, MODEL_MOVES) && !shape_is_simple(&sim_traits(sim, id)->shape)))
        return KOMA_BAD_ARGUMENT;
    if (world_admit_change(world) != KOMA_OK)
        return world_admit_change(world);

    /* The model comes first, since it decides whether a velocity can be set. */
    change_field(world, id, FIELD_MODEL, (int32_t)actor->model);
    change_field(world, id, FIELD_HIDDEN, actor->hidden);
    change_field(world, id, FIELD_X, actor->at.x);
    change_field(world, id, FIELD_Y, actor->at.y);
    change_field(world, id, FIELD_VX, actor->velocity.x);
    change_field(world, id, FIELD_VY, actor->velocity.y);
    change_field(world, id, FIELD_DIR, actor->dir);
    change_field(world, id, FIELD_SPEED, actor->speed);
    return KOMA_OK;
}

bool koma_actor_get_var(const koma_world *world, koma_handle handle, const char *name,
                        int32_t *value)
{
    const uint32_t id = world_resolve(world, handle);
    const uint32_t var = find(world, NAME_OWN_VAR, name);
    const uint32_t field = var == NONE ? field_find(word_of(name), USE_READ) : NONE;
    if (id == NONE ||
        (var == NONE ? field == NONE : !value_is(sim_own_vars(&world->sim, id)[var], ANY_WHOLE)))
        return false;
    *value = var != NONE ? value_int32(sim_own_vars(&world->sim, id)[var])
                         : field_get(sim_actor(&world->sim, id), (enum field)field);
    return true;
}

bool koma_actor_set_var(koma_world *world, koma_handle handle, const char *name, int32_t value)
{
    const uint32_t id = world_resolve(world, handle);
    const uint32_t var = find(world, NAME_OWN_VAR, name);
    if (id != NONE && var != NONE) {
        struct value *own = &sim_own_vars(&world->sim, id)[var];
        const bool is_whole = value_is(*own, ANY_WHOLE);
        if (is_whole)
            *own = whole_value(value);
        return is_whole;
    }
    const uint32_t field = field_find(word_of(name), USE_ASSIGN);
    if (id == NONE || field == NONE || world_admit_change(world) != KOMA_OK)
        return false;
    change_field(world, id, (enum field)field, value);
    return true;
}

bool koma_actor_is(const koma_world *world, koma_handle handle, const char *name)
{
    const uint32_t id = world_resolve(world, handle);
    const struct who who = {find(world, NAME_ACTOR, name), find(world, NAME_KIND, name),
                            find(world, NAME_TAG, name)};
    return id != NONE && subject_is(world->sim.map, subject_of_actor(&world->sim, id), who);
}

koma_status koma_actor_shape(const koma_world *world, koma_handle handle, koma_shape *shape)
{
    const uint32_t id = world_resolve(world, handle);
    if (id == NONE)
        return KOMA_BAD_ARGUMENT;
    const struct shape *own = &sim_traits(&world->sim, id)->shape;
    *shape = (koma_shape){own->kind, own->bounds.min, own->bounds.max, own->oneway, NULL, 0};
    if (!shape_is_simple(own)) {
        shape->points = world->sim.map->points.at + own->outline.first;
        shape->point_count = own->outline.count;
    }
    return KOMA_OK;
}
