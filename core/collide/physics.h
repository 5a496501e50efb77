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
#include "core/state/actor.h"

/* Past these, a tick would take seconds or gigabytes, so the world stops with an error. */
enum {
    PHYSICS_WORK_MAX = 1 << 27,
    PHYSICS_PAIR_WORK_MAX = 1 << 25,
    PHYSICS_PAIRS_MAX = 1 << 20,
    PHYSICS_CONTACTS_MAX = 1 << 22,
    PHYSICS_PIECES_MAX = 1 << 22,
};

typedef ARRAY(struct piece) piece_array;

/* A solid mover whose model falls, as it was before it moved: see falling.h. */
struct faller {
    uint32_t mover;
    koma_vec from, velocity;
    koma_fixed walked;
    bool was_grounded;
};

/* A faller that began the tick above another solid mover, and so may end it standing there. */
struct ride {
    uint32_t rider, carrier;
    koma_vec rider_from, carrier_from;
    koma_fixed feet; /* the rider's, at the start */
};

struct holding {
    uint32_t tile; /* its index plus one; 0 for a free slot */
    uint32_t actor;
};

/* Which solid mover holds each tile: see occupancy.h. */
struct occupancy {
    bool known;
    ARRAY(struct holding) table; /* open addressing */
};

/* The fixtures, cut into pieces: see fixtures.h. */
struct fixtures {
    piece_array pieces;
    struct broad parts;     /* the bounds of the pieces; a long edge has several */
    index_array piece_of;   /* for each part */
    uint32_t count;         /* of the actors that were indexed */
    bool some_have_gone;    /* since then */
    uint64_t tags, ignores; /* of them all together */
};

/* Start with all but `sim` zeroed. */
struct physics {
    struct sim *sim;
    bool no_room;  /* the world has stopped because a buried actor has no free place to go to */
    uint64_t work; /* tiles and pieces looked at in this tick */

    id_array movers;         /* by id, so the players are first */
    uint32_t last_deflected; /* no mover with a higher id is deflected by a touch */
    struct broad paths;      /* for each mover, the bounds of its path in this tick */
    pair_array pairs;
    ARRAY(struct paired_mover) paired;      /* see pairs.h */
    ARRAY(uint8_t) is_paired;               /* by mover: 0 or 1 */
    ARRAY(struct paired_mover *) paired_of; /* by mover, for those that are */
    ARRAY(struct faller) fallers;
    ARRAY(struct ride) rides;
    id_array wrappers; /* the movers that wrap at the scene's edges */

    struct fixtures fixtures;
    bool has_sensors;                    /* among the fixtures, or the map's tiles */
    uint32_t solid_fixtures;             /* when they were indexed */
    ARRAY(struct neighbours) neighbours; /* see neighbours.h; their count is a power of 2 */
    piece_array near;

    ARRAY(struct plate_touch) plate_touches; /* see step_off.h */
    contact_array touches, sorted;
    index_array buckets;
    struct occupancy occupancy;
};

static inline bool traits_ignore(const struct traits *a, const struct traits *b)
{
    return (a->ignores & b->tags) || (b->ignores & a->tags);
}

void physics_free(struct physics *physics);

/* Forgets the tick under way. Call it beside sim_refresh. */
void physics_refresh(struct physics *physics);

/* Brings `movers` and the fixtures up to date. */
void physics_prepare(struct physics *physics);

static inline bool physics_is_prepared(const struct physics *physics)
{
    return !physics->sim->stale.movers && !physics->sim->stale.fixtures;
}

/* Moves each mover by its velocity, resolves collisions, and updates the contacts. Call
 * physics_prepare first. */
void physics_step(struct physics *physics);

/* Lists what a player has just been put down on as contacts that last. So they never begin, and
 * arriving on a door does not trigger it. */
void physics_arrive(struct physics *physics, uint32_t player);

/* Stops the world for having too much to do. Always false. */
bool physics_give_up(struct physics *physics);

/* Counts work. False, having stopped the world, once there has been too much. */
static inline bool physics_afford(struct physics *physics, uint64_t work)
{
    physics->work += work;
    return physics->work <= PHYSICS_WORK_MAX || physics_give_up(physics);
}

#endif
