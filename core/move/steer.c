#include "core/move/steer.h"

#include "core/move/control.h"
#include "core/move/jump.h"
#include "core/move/walk_order.h"
#include "core/move/walk_press.h"
#include "core/state/attention.h"
#include "core/state/seats.h"
#include "core/state/walk_order.h"

static model_function *const MODEL_FUNCTIONS[MODEL_COUNT] = {
#define MODEL_ENTRY(model, name, function, properties) [model] = (function),
    MODEL_TABLE(MODEL_ENTRY)
#undef MODEL_ENTRY
};

/* An actor that is not a player goes toward its target, if it has one in sight. */
ALWAYS_INLINE struct move_command chase_command(const struct sim *sim, const struct mover *mover)
{
    const struct traits *traits = mover->traits;
    const bool hunts = model_has(mover->actor->model, MODEL_HUNTS);
    uint32_t target = hunts && traits->target == NONE ? FIRST_PLAYER : traits->target;
    if (target == FIRST_PLAYER && sim->state.players.count > 1)
        target = player_nearest(sim, &mover->actor->at);
    if (target == NONE || !actor_is_present(sim, target))
        return (struct move_command){0};
    const koma_vec aim = sim_actor(sim, target)->at;
    const koma_vec way = vec_sub(aim, mover->actor->at);
    const bool sees =
        traits->sight == INT32_MAX || vec_dot(way, way) <= (int64_t)traits->sight * traits->sight;
    return (struct move_command){.aims = sees, .aim = aim};
}

/* With no target, an actor that falls runs the way that it faces, unless it is a crate. */
static struct move_command patrol_command(const struct sim *sim, const struct mover *mover)
{
    if (mover->traits->target != NONE || mover->traits->pushable)
        return chase_command(sim, mover);
    return (struct move_command){
        .stick = {.x = (int8_t)angle_axes(mover->actor->dir).x, .x_strength = FULL_STRENGTH}};
}

/* An actor that falls keeps its model while it talks or is sent somewhere, since it must go on
 * falling. This is kept out of line, so that other models do not pay for its set-up. */
__attribute__((noinline)) static void steer_faller(struct steering *steering, struct mover *mover,
                                                   struct player *player,
                                                   const struct surroundings *around)
{
    struct physics *physics = steering->physics;
    const bool attends = attention_holds(physics->sim, mover->id);
    if (attends)
        mover->command = (struct move_command){0};
    else if (!player)
        mover->command = patrol_command(physics->sim, mover);

    if (!attends && (mover->actor->flags & ACTOR_HAS_WALK_ORDER))
        walk_order_steer_faller(physics, &steering->walks, mover);
    else if (mover->command.aims)
        jump_toward_aim(physics, mover);
    if (player)
        jump_by_buttons(physics, player, mover);
    MODEL_FUNCTIONS[mover->actor->model](mover, around);
}

static void steer(struct steering *steering, uint32_t id, const struct surroundings *around)
{
    struct sim *sim = steering->physics->sim;
    struct actor *actor = sim_actor(sim, id);
    struct player *player = actor_is_player(sim, id) ? sim_player(sim, id) : NULL;
    struct mover mover = {.id = id, .actor = actor, .traits = sim_traits(sim, id)};
    const bool stepping = (actor->flags & ACTOR_STEPPING) && grid_continue_step(actor);
    mover.command = player ? control_command(sim, player, stepping) : chase_command(sim, &mover);
    if (stepping)
        return;
    if (actor_falls(actor)) {
        steer_faller(steering, &mover, player, around);
        return;
    }

    koma_model model = actor->model;
    const bool attends = attention_holds(sim, id);
    if (!attends && (actor->flags & ACTOR_HAS_WALK_ORDER))
        model = walk_order_steer(steering->physics, &steering->walks, &mover);
    else if (attends || (player && player->input_taken))
        model = KOMA_STILL;
    else if (mover.command.may_be_click)
        walk_press_steer(steering->physics, &steering->walks, &mover);

    if (model >= KOMA_OWN_MODEL)
        steering->run_own_model(steering->context, &mover, model);
    else
        MODEL_FUNCTIONS[model](&mover, around);
    if (actor->flags & ACTOR_HAS_WALK_ORDER)
        walk_order_restrain(steering->physics, &steering->walks, &mover);
    else if (mover.command.may_be_click)
        walk_press_restrain(steering->physics, &steering->walks, &mover);
    /* A bump wears off whether or not the walker is free to walk. */
    if (model_has(actor->model, MODEL_BUMPS) && actor->timer_ticks > 0)
        actor->timer_ticks--;
}

void steering_run(struct steering *steering)
{
    assert(physics_is_prepared(steering->physics));
    struct sim *sim = steering->physics->sim;
    const struct surroundings around = {sim->state.tick, terrain_of(sim), &steering->grid};
    const id_array movers = steering->physics->movers;
    grid_begin_tick(&steering->grid, steering->physics);
    walks_begin_tick(&steering->walks, steering->physics);
    uint32_t players = 0;
    while (players < movers.count && actor_is_player(sim, movers.at[players]))
        steer(steering, movers.at[players++], &around);
    struct actor *actors = sim->state.actors.at;
    for (uint32_t i = players; i < movers.count; i++) {
        struct actor *actor = &actors[movers.at[i]];
        /* Most of a crowd is just keeping to its heading. */
        if (actor->model == KOMA_WANDER && actor->flags == ACTOR_ALIVE && actor->timer_ticks > 0)
            actor->timer_ticks--;
        else
            steer(steering, movers.at[i], &around);
    }
    grid_start_pushes(&steering->grid);
    walk_orders_sweep(sim);
}

void steering_free(struct steering *steering)
{
    ARRAY_FREE(&steering->grid.shoves);
    walks_free(&steering->walks);
}
