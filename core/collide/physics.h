/*
 * The collision phase of a tick, and the scratch space that it keeps between ticks.
 *
 * The actors present are of two sorts. Movers can change place by themselves, and are paired
 * afresh each tick. Fixtures are the rest; they are cut into pieces and indexed once. Solid tiles,
 * the scene's edges and solid fixtures are together the walls.
 */
#ifndef KOMA_COLLIDE_PHYSICS_H
#define KOMA_COLLIDE_PHYSICS_H

#include "core/collide/broad.h"
#include "core/collide/meet.h"
#include "core/world/world.h"

/* Past these, a tick would take seconds or gigabytes, so the world stops with an error. */
enum {
    PHYSICS_WORK_MAX = 1 << 27,
    PHYSICS_PAIR_WORK_MAX = 1 << 25,
    PHYSICS_PAIRS_MAX = 1 << 20,
    PHYSICS_CONTACTS_MAX = 1 << 22,
    PHYSICS_PIECES_MAX = 1 << 22,
};

typedef ARRAY(struct piece) piece_array;

/* What other movers ask of one: the most in each of the four directions. */
struct push {
    uint32_t mover;
    struct box asked;
};

struct physics {
    bool movers_stale, fixtures_stale;
    bool walls_grew; /* so any solid mover may be buried */
    bool placed_any; /* some actor of the cast is ACTOR_PLACED */
    uint64_t work;   /* tiles and pieces looked at in this tick */

    id_array movers;      /* by id, so the player is first */
    uint32_t last_feeler; /* all movers after it are wanderers, which a touch does not deflect */
    struct broad paths;   /* for each mover, the bounds of its path in this tick */
    pair_array pairs;
    ARRAY(struct push) pushes;

    piece_array pieces;
    bool has_sensors;        /* among the fixtures, or the map's tiles */
    uint32_t solid_fixtures; /* when they were indexed */
    struct broad fixtures;
    index_array piece_of; /* for each box in `fixtures`; a long edge has several */
    piece_array near;

    contact_array touches, sorted;
    index_array buckets;
};

static inline bool actor_is_mover(const koma_world *world, uint32_t id)
{
    const struct actor *actor = world_actor(world, id);
    const struct traits *traits = world_traits(world, id);
    /* A spawned blast or sword never moves, but must touch the fixtures under it. */
    const bool spawned_sensor = id >= world->map->placements.count && !traits->solid;
    return shape_is_simple(&traits->shape) &&
           (actor->model != KOMA_STILL || id == PLAYER_ID || traits->pushable || spawned_sensor ||
            (actor->flags & (ACTOR_ON_ERRAND | ACTOR_STEPPING)));
}

static inline bool traits_ignore(const struct traits *a, const struct traits *b)
{
    return (a->ignores & b->tags) || (b->ignores & a->tags);
}

struct physics *physics_create(void);
void physics_destroy(struct physics *physics);

/* Call when an actor has appeared, gone, been put somewhere, or may have changed sort. */
void physics_notice(koma_world *world, uint32_t id);

/* Brings `movers` and the fixtures up to date. */
void physics_prepare(koma_world *world);

/* Moves each mover by its velocity, resolves collisions, and updates the contacts. Call
 * physics_prepare first. */
void physics_step(koma_world *world);

/* Takes what the player stands on as touched long ago. */
void physics_arrive(koma_world *world);

/* Stops the world for having too much to do. Always false. */
bool physics_give_up(koma_world *world);

/* Counts work. False, having stopped the world, once there has been too much. */
static inline bool physics_afford(koma_world *world, uint64_t work)
{
    world->physics->work += work;
    return world->physics->work <= PHYSICS_WORK_MAX || physics_give_up(world);
}

#endif
