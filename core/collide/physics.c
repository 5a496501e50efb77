#include "core/collide/physics.h"

#include "core/collide/contacts.h"
#include "core/collide/falling.h"
#include "core/collide/fixtures.h"
#include "core/collide/motion.h"
#include "core/collide/neighbours.h"
#include "core/collide/pairs.h"
#include "core/collide/step_off.h"
#include "core/collide/sweep.h"
#include "core/collide/walls.h"
#include "core/state/actor.h"
#include "core/state/contact.h"
#include "core/state/rules_changes.h"

enum {
    BUMP_TICKS = 12
};

void physics_free(struct physics *physics)
{
    broad_free(&physics->paths);
    fixtures_free(&physics->fixtures);
    void *const arrays[] = {
        physics->movers.at,     physics->pairs.at,           physics->paired.at,
        physics->neighbours.at, physics->paired_of.at,       physics->is_paired.at,
        physics->near.at,       physics->touches.at,         physics->sorted.at,
        physics->buckets.at,    physics->occupancy.table.at, physics->fallers.at,
        physics->rides.at,      physics->wrappers.at,        physics->plate_touches.at};
    for (size_t i = 0; i < LENGTH(arrays); i++)
        free(arrays[i]);
}

void physics_refresh(struct physics *physics)
{
    physics->no_room &= sim_stopped(physics->sim);
    physics->touches.count = 0;
    physics->work = 0;
}

bool physics_give_up(struct physics *physics)
{
    return sim_fail(physics->sim, KOMA_OVER_LIMIT, 0,
                    "too many actors are very large, among piles of shapes, or buried in walls");
}

static bool list_movers(struct physics *physics)
{
    physics->movers.count = physics->fallers.count = physics->wrappers.count = 0;
    if (!ARRAY_RESERVE(&physics->movers, physics->sim->scene_actors.count))
        return false;
    uint32_t fixtures = 0;
    for (uint32_t i = 0; i < physics->sim->scene_actors.count; i++) {
        const uint32_t id = physics->sim->scene_actors.at[i];
        if (!actor_is_present(physics->sim, id) || actor_has_quit(physics->sim, id))
            continue;
        if (!actor_is_mover(physics->sim, id)) {
            fixtures++;
            continue;
        }
        const struct traits *traits = sim_traits(physics->sim, id);
        if ((traits->wraps && !ARRAY_PUSH(&physics->wrappers, id)) ||
            (actor_falls(sim_actor(physics->sim, id)) && traits->solid &&
             !ARRAY_PUSH(&physics->fallers, (struct faller){.mover = physics->movers.count})))
            return false;
        physics->movers.at[physics->movers.count++] = id;
        if (actor_is_player(physics->sim, id) ||
            !model_has(sim_actor(physics->sim, id)->model, MODEL_KEEPS_COURSE))
            physics->last_deflected = id;
    }
    physics->fixtures.some_have_gone = fixtures != physics->fixtures.count;
    return ARRAY_RESIZE(&physics->paths.boxes, physics->movers.count);
}

void physics_prepare(struct physics *physics)
{
    if (physics->sim->stale.movers && !sim_allocated(physics->sim, list_movers(physics)))
        physics->movers.count = physics->fallers.count = physics->wrappers.count = 0;
    if (physics->sim->stale.fixtures)
        fixtures_index(physics);
    neighbours_prepare(physics);
    physics->sim->stale.movers = physics->sim->stale.fixtures = false;
}

/* A lift is not turned by its rider, and a runner keeps pushing a crate unless it turns at walls.
 */
static bool keeps_its_course(const struct sim *sim, uint32_t id, uint32_t other, koma_vec normal)
{
    return actor_is_unmoved_by(sim, id, other) ||
           (actor_falls(sim_actor(sim, id)) && sim_traits(sim, id)->bounce == 0 &&
            sim_traits(sim, other)->pushable && normal.y == 0);
}

/* What touching a solid actor does to the one called `id`. */
static inline void react(struct physics *physics, uint32_t id, uint32_t other, koma_vec normal)
{
    struct actor *actor = sim_actor(physics->sim, id);
    if (!actor_is_deflected(actor) || !sim_traits(physics->sim, id)->solid ||
        !sim_traits(physics->sim, other)->solid ||
        keeps_its_course(physics->sim, id, other, normal))
        return;
    if (model_has(actor->model, MODEL_BUMPS))
        actor->timer_ticks = BUMP_TICKS;
    if (actor_is_mover(physics->sim, other))
        actor_deflect(actor, sim_traits(physics->sim, id), normal);
}

void physics_step(struct physics *physics)
{
    assert(physics_is_prepared(physics));
    physics->sim->passings.count = 0;
    falling_begin(physics);
    const uint32_t earlier_touches = physics->touches.count;
    motion_move_all(physics);
    const struct span motion_touches = {earlier_touches, physics->touches.count - earlier_touches};
    falling_find_floors(physics);
    pairs_collide(physics);
    steps_touch_plates(physics);
    motion_apply_pushes(physics);
    falling_end(physics);
    /* The wrappers have already met the walls of the far side, so no wrap ends in one. */
    for (uint32_t i = 0; i < physics->wrappers.count; i++)
        actor_wrap(physics->sim, physics->wrappers.at[i]);
    contacts_commit(physics, motion_touches);

    /* In sorted order, because two deflections need not commute. */
    for (uint32_t i = 0;
         i < physics->sorted.count && physics->sorted.at[i].self <= physics->last_deflected; i++) {
        const struct contact *touch = &physics->sorted.at[i];
        if (touch->other >= CONTACT_WALL)
            continue;
        const koma_vec normal = touch->normal;
        react(physics, touch->self, touch->other, normal);
        react(physics, touch->other, touch->self, vec_negate(normal));
    }
}

void physics_arrive(struct physics *physics, uint32_t player)
{
    const koma_vec at = sim_actor(physics->sim, player)->at;
    const struct traits *traits = sim_traits(physics->sim, player);
    physics_prepare(physics);
    motion_sense(physics, player, at);
    for (uint32_t i = 0; i < physics->movers.count; i++) {
        const uint32_t id = physics->movers.at[i];
        if (id == player || actor_sweep(physics->sim, id, body_of(&traits->shape), at, at) < 0 ||
            traits_ignore(traits, sim_traits(physics->sim, id)))
            continue;
        const koma_vec normal = vec_direction(vec_sub(at, sim_actor(physics->sim, id)->at));
        if (player < id)
            contacts_add(physics, player, id, normal);
        else
            contacts_add(physics, id, player, vec_negate(normal));
    }
    const uint64_t tags_before = contacts_tile_tags(physics->sim, player, 0);
    contacts_assume(physics);
    if (rules_have(physics->sim, CHANGE_PAIRED_TOUCHES))
        sim_player(physics->sim, player)->control.arrival_tags |=
            contacts_tile_tags(physics->sim, player, 0) & ~tags_before;
}
