/* Making, changing and removing actors. Values out of range are clamped. */
#ifndef KOMA_WORLD_ACTOR_H
#define KOMA_WORLD_ACTOR_H

#include "core/world/world.h"

koma_handle actor_handle(const koma_world *world, uint32_t id);

/* The id of a living or unborn actor in any scene, or NONE for a stale handle. */
uint32_t actor_resolve(const koma_world *world, koma_handle handle);

/* Alive, not hidden, and in the current scene. */
static inline bool actor_is_present(const koma_world *world, uint32_t id)
{
    const struct actor *actor = world_actor(world, id);
    return (actor->flags & (ACTOR_ALIVE | ACTOR_HIDDEN)) == ACTOR_ALIVE &&
           actor->scene == world->state.progress.scene;
}

/* Whether a model keeps its velocity from one tick to the next. */
static inline bool model_drifts(koma_model model)
{
    return model == KOMA_ACCEL || model == KOMA_THRUST;
}

/* "" for none. */
const char *actor_name(const koma_world *world, uint32_t id);
const char *actor_kind_name(const koma_world *world, uint32_t id);

/* A new actor, as a placement in `scene` describes it. */
struct actor actor_from_placement(const koma_world *world, const struct placement *placement,
                                  uint32_t scene);

/* A placed actor as the map has it. */
struct actor actor_as_placed(const koma_world *world, uint32_t id);

/* Gives an actor's own variables the values that its traits start them at. */
void actor_initial_vars(const koma_map *map, const struct traits *traits, int32_t *row);

/* Spawns into the current scene, seeding the new stream from `random`. Returns NONE, having stopped
 * the world, past ACTORS_MAX or when memory runs out. */
uint32_t actor_spawn(koma_world *world, uint32_t kind, koma_vec at, uint32_t *random);

/* The player can be neither removed nor hidden. */
void actor_remove(koma_world *world, uint32_t id);
void actor_set_hidden(koma_world *world, uint32_t id, bool hidden);

void actor_place(koma_world *world, uint32_t id, koma_vec at);
void actor_set_velocity(koma_world *world, uint32_t id, koma_vec velocity);
void actor_set_dir(koma_world *world, uint32_t id, koma_fixed dir);
void actor_set_speed(koma_world *world, uint32_t id, koma_fixed speed);

/* Does nothing to a shape that cannot move. */
void actor_set_model(koma_world *world, uint32_t id, koma_model model);

/* Ends the tick: adds the unborn and drops the doomed. */
void actors_settle(koma_world *world);

/* Works out the caches that list actors. */
void actors_refresh(koma_world *world);

#endif
