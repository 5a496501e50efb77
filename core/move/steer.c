#include "core/base/random.h"
#include "core/collide/physics.h"
#include "core/move/errand.h"
#include "core/move/grid.h"
#include "core/move/models.h"
#include "core/move/pilot.h"
#include "core/world/actor.h"

enum {
    WANDER_MIN_TICKS = 30,
    WANDER_MAX_TICKS = 90,
};

static void wander(struct actor *actor, const struct traits *traits)
{
    if (actor->timer_ticks == 0 && traits->rest_ticks > 0 && !vec_is_zero(actor->velocity)) {
        actor->velocity = (koma_vec){0, 0};
        actor->timer_ticks = (uint16_t)clamp32(traits->rest_ticks, 1, UINT16_MAX);
    } else if (actor->timer_ticks == 0) {
        actor->dir = random_between(&actor->random, 0, TURN - 1);
        actor->timer_ticks =
            (uint16_t)random_between(&actor->random, WANDER_MIN_TICKS, WANDER_MAX_TICKS);
        actor->velocity = vec_along(angle_direction(actor->dir), actor->speed);
    }
    actor->timer_ticks--;
}

static struct command chase_command(const koma_world *world, uint32_t id)
{
    const struct traits *traits = world_traits(world, id);
    const bool chases = world_actor(world, id)->model == KOMA_CHASE;
    const uint32_t target = chases && traits->target == NONE ? PLAYER_ID : traits->target;
    if (target == NONE || !actor_is_present(world, target))
        return (struct command){0};
    const koma_vec aim = world_actor(world, target)->at;
    const koma_vec way = vec_sub(aim, world_actor(world, id)->at);
    const bool sees =
        traits->sight == INT32_MAX || vec_dot(way, way) <= (int64_t)traits->sight * traits->sight;
    return (struct command){.aims = sees, .aim = aim};
}

static void steer(koma_world *world, uint32_t id)
{
    struct actor *actor = world_actor(world, id);
    const struct traits *traits = world_traits(world, id);
    const bool stepping = (actor->flags & ACTOR_STEPPING) && grid_continue_step(actor);
    struct command command =
        id == PLAYER_ID ? pilot_command(world, stepping) : chase_command(world, id);
    if (stepping)
        return;

    koma_model model = actor->model;
    if (actor->flags & ACTOR_ON_ERRAND)
        model = errand_steer(world, id, &command);
    else if (id == PLAYER_ID && world->requests.input_taken)
        model = KOMA_STILL;

    switch (model) {
    case KOMA_STILL:
        actor->velocity = (koma_vec){0, 0};
        break;
    case KOMA_WALK:
    case KOMA_CHASE:
        model_walk(world, id, &command);
        break;
    case KOMA_GRID:
        grid_steer(world, id, &command);
        break;
    case KOMA_ACCEL:
        model_accel(world, id, &command);
        break;
    case KOMA_THRUST:
        model_thrust(world, id, &command);
        break;
    case KOMA_HEADING:
        actor->velocity = vec_along(angle_direction(actor->dir), actor->speed);
        break;
    case KOMA_WANDER:
        wander(actor, traits);
        break;
    }
    /* A bump wears off whether or not the walker is free to walk. */
    if (actor->model == KOMA_WALK && actor->timer_ticks > 0)
        actor->timer_ticks--;
}

void movers_steer(koma_world *world)
{
    const id_array movers = world->physics->movers;
    grid_begin_tick(world);
    steer(world, PLAYER_ID);
    struct actor *actors = world->state.actors.at;
    for (uint32_t i = 1; i < movers.count; i++) {
        struct actor *actor = &actors[movers.at[i]];
        /* Most of a crowd is just keeping to its heading. */
        if (actor->model == KOMA_WANDER && actor->flags == ACTOR_ALIVE && actor->timer_ticks > 0)
            actor->timer_ticks--;
        else
            steer(world, movers.at[i]);
    }
    grid_start_pushes(world);
    errands_sweep(world);
}
