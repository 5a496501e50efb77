#include "core/collide/physics.h"

#include "core/collide/contacts.h"
#include "core/collide/motion.h"
#include "core/collide/nearby.h"
#include "core/collide/pairs.h"
#include "core/collide/walls.h"
#include "core/world/actor.h"

enum {
    BUMP_TICKS = 12
};

struct physics *physics_create(void)
{
    return calloc(1, sizeof(struct physics));
}

void physics_destroy(struct physics *physics)
{
    if (!physics)
        return;
    broad_free(&physics->paths);
    broad_free(&physics->fixtures);
    void *const arrays[] = {physics->movers.at,  physics->pairs.at,    physics->pushes.at,
                            physics->pieces.at,  physics->piece_of.at, physics->near.at,
                            physics->touches.at, physics->sorted.at,   physics->buckets.at};
    for (size_t i = 0; i < LENGTH(arrays); i++)
        free(arrays[i]);
    free(physics);
}

bool physics_give_up(koma_world *world)
{
    return world_fail(world, KOMA_OVER_LIMIT, 0,
                      "too many actors are very large, among piles of shapes, or buried in walls");
}

void physics_notice(koma_world *world, uint32_t id)
{
    struct physics *physics = world->physics;
    physics->movers_stale = true;
    if (actor_is_present(world, id) && !actor_is_mover(world, id)) {
        physics->fixtures_stale = true;
        physics->walls_grew |= world_traits(world, id)->solid;
    }
}

static bool list_movers(koma_world *world)
{
    struct physics *physics = world->physics;
    physics->movers.count = 0;
    if (!ARRAY_RESERVE(&physics->movers, world->cast.count))
        return false;
    for (uint32_t i = 0; i < world->cast.count; i++) {
        const uint32_t id = world->cast.at[i];
        if (!actor_is_present(world, id) || !actor_is_mover(world, id))
            continue;
        physics->movers.at[physics->movers.count++] = id;
        if (id == PLAYER_ID || world_actor(world, id)->model != KOMA_WANDER)
            physics->last_feeler = id;
    }
    return ARRAY_RESIZE(&physics->paths.boxes, physics->movers.count);
}

void physics_prepare(koma_world *world)
{
    struct physics *physics = world->physics;
    if (physics->movers_stale && !world_allocated(world, list_movers(world)))
        physics->movers.count = 0;
    if (physics->fixtures_stale)
        nearby_index_fixtures(world);
    physics->movers_stale = physics->fixtures_stale = false;
}

/* What touching a solid actor does to the one called `id`. */
static inline void feel(koma_world *world, uint32_t id, uint32_t other, koma_vec normal)
{
    struct actor *actor = world_actor(world, id);
    if (!actor_is_deflected(actor) || !world_traits(world, id)->solid ||
        !world_traits(world, other)->solid)
        return;
    if (actor->model == KOMA_WALK)
        actor->timer_ticks = BUMP_TICKS;
    if (actor_is_mover(world, other))
        actor_deflect(actor, world_traits(world, id), normal);
}

void physics_step(koma_world *world)
{
    struct physics *physics = world->physics;
    motion_move_all(world);
    pairs_collide(world);
    motion_apply_pushes(world);
    contacts_commit(world);

    /* In sorted order, because two deflections need not commute. */
    for (uint32_t i = 0;
         i < physics->sorted.count && physics->sorted.at[i].self <= physics->last_feeler; i++) {
        const struct contact *touch = &physics->sorted.at[i];
        if (touch->other >= CONTACT_WALL)
            continue;
        const koma_vec normal = touch->normal;
        feel(world, touch->self, touch->other, normal);
        feel(world, touch->other, touch->self, vec_negate(normal));
    }
}

void physics_arrive(koma_world *world)
{
    const koma_vec at = world_actor(world, PLAYER_ID)->at;
    const struct traits *traits = world_traits(world, PLAYER_ID);
    physics_prepare(world);
    motion_sense(world, PLAYER_ID, at);
    for (uint32_t i = 1; i < world->physics->movers.count; i++) {
        const uint32_t id = world->physics->movers.at[i];
        if (actor_sweep(world, id, body_of(&traits->shape), at, at) >= 0 &&
            !traits_ignore(traits, world_traits(world, id)))
            contacts_add(world, PLAYER_ID, id,
                         vec_direction(vec_sub(at, world_actor(world, id)->at)));
    }
    contacts_assume(world);
}
