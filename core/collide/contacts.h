/* Gathers a tick's touches in any order, and turns them into the sorted list of contacts. */
#ifndef KOMA_COLLIDE_CONTACTS_H
#define KOMA_COLLIDE_CONTACTS_H

#include "core/collide/physics.h"

/* False, having stopped the world, if there is no room for that many more touches. */
bool contacts_make_room(struct physics *physics, uint32_t more);

/* The same for one, at little cost when there is room. */
static inline bool contacts_have_room(struct physics *physics)
{
    const contact_array *touches = &physics->touches;
    return (touches->count != touches->capacity && touches->count != PHYSICS_CONTACTS_MAX) ||
           contacts_make_room(physics, 1);
}

/* Which way a surface faces, clockwise from east. All slants within a quarter turn are one way. */
static inline uint32_t facing_of(koma_vec normal)
{
    static const uint8_t FACING[3][3] = {{5, 6, 7}, {4, 0, 0}, {3, 2, 1}};
    return FACING[sign32(normal.y) + 1][sign32(normal.x) + 1];
}

static inline uint8_t wall_surface(koma_vec normal)
{
    return (uint8_t)(1U << facing_of(normal));
}

/* The `surface` of a contact: see struct contact. */
static inline uint8_t surface_of(const struct sim *sim, uint32_t id, uint32_t other,
                                 koma_vec normal)
{
    if (other < CONTACT_WALL)
        return 0;
    if (other >= CONTACT_TILE)
        return sim->tiles[other - CONTACT_TILE];
    /* What is not solid goes through walls, and the tiles within one are not new walls. */
    return sim_traits(sim, id)->solid ? wall_surface(normal) : UINT8_MAX;
}

/* For two actors. `normal` is a direction toward the one with the lower id. */
static inline void contacts_add_pair(struct physics *physics, uint32_t low, uint32_t high,
                                     koma_vec normal)
{
    if (contacts_have_room(physics))
        physics->touches.at[physics->touches.count++] =
            (struct contact){.self = low, .other = high, .normal = normal};
}

/* `normal` is a direction toward the actor `id`. */
static inline void contacts_add(struct physics *physics, uint32_t id, uint32_t other,
                                koma_vec normal)
{
    if (other < id)
        contacts_add_pair(physics, other, id, vec_negate(normal));
    else if (contacts_have_room(physics))
        physics->touches.at[physics->touches.count++] =
            (struct contact){.self = id,
                             .other = other,
                             .normal = normal,
                             .surface = surface_of(physics->sim, id, other, normal)};
}

/* The same for a solid actor and the walls. */
static inline void contacts_add_wall(struct physics *physics, uint32_t id, koma_vec normal)
{
    if (contacts_have_room(physics))
        physics->touches.at[physics->touches.count++] = (struct contact){
            .self = id, .other = CONTACT_WALL, .normal = normal, .surface = wall_surface(normal)};
}

/* A touch of it is also a touch of the walls. */
static inline bool piece_is_solid_tile(const struct piece *piece)
{
    return piece->solid && piece->owner >= CONTACT_TILE;
}

static inline void contacts_add_piece(struct physics *physics, uint32_t id,
                                      const struct piece *piece, koma_vec normal)
{
    contacts_add(physics, id, piece->owner, normal);
    if (piece_is_solid_tile(piece))
        contacts_add(physics, id, CONTACT_WALL, normal);
}

/* For a touch of an actor that is not solid: `time` is that of the sweep that found it. */
void contacts_note_passing(struct physics *physics, uint32_t id, uint32_t other, int32_t time);

/* Compares the touches gathered with the contacts of the tick before, to give each its phase.
 * `with_fixed` is a run of touches with fixtures, tiles and walls, which no later touch repeats. */
void contacts_commit(struct physics *physics, struct span with_fixed);

/* Adds the touches gathered to the contacts, as ones that a player has arrived on. */
void contacts_assume(struct physics *physics);

/* Forgets those of removed actors, with no end. Whoever next has the id must not inherit them. */
void contacts_drop_removed(const struct sim *sim, contact_array *contacts);

#endif
