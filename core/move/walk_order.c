#include "core/move/walk_order.h"

#include "core/collide/sweep.h"
#include "core/move/control.h"
#include "core/state/walk_order.h"

enum {
    WALK_PATIENCE_TICKS = 30,
    /* A ship may need this long to turn, stop, and come back to where it was. */
    DRIFT_PATIENCE_TICKS = 600,
    DRIFT_ARRIVAL_SPEED = KOMA_UNIT / 4,
    /* The way to an actor is searched anew when it has strayed this far. */
    TARGET_STRAY_DISTANCE = KOMA_TILE / 2,
};

/* Keeps the goal on the target, and meets it when it is in reach. False if the order is over. */
static bool track_target(struct physics *physics, struct walk_order *order)
{
    struct sim *sim = physics->sim;
    const uint32_t target = actor_resolve(sim, order->target);
    if (target == NONE || !actor_is_present(sim, target))
        return false;
    struct actor *actor = sim_actor(sim, order->actor);
    const koma_vec at = sim_actor(sim, target)->at;
    const struct body around = {{PROBE_LENGTH + 1, PROBE_LENGTH + 1}, true};
    if (order->scripted ? actor_sweep(sim, target, around, actor->at, actor->at) >= 0
                        : reach_finds(physics, order->actor, target)) {
        if (!vec_equal(at, actor->at) &&
            !model_has(walk_order_model(actor, order->scripted), MODEL_TURNS))
            actor->dir = vec_angle(vec_sub(at, actor->at));
        if (!order->scripted)
            sim_player(sim, order->actor)->acted_on = target;
        return false;
    }
    if (vec_extent(vec_sub(at, order->goal)) > TARGET_STRAY_DISTANCE) {
        order->goal = at;
        order->has_waypoint = false;
    }
    return true;
}

static bool has_reached(const struct actor *actor, koma_model model, koma_vec place)
{
    if (model_has(model, MODEL_ON_GRID))
        return vec_equal(tile_of(actor->at), tile_of(place));
    if (!model_has(model, MODEL_DRIFTS))
        return vec_equal(actor->at, place);
    return vec_length(vec_sub(place, actor->at)) <= POINTER_REST_DISTANCE &&
           vec_length(actor->velocity) <= DRIFT_ARRIVAL_SPEED;
}

/* False if the order is over. */
static bool keep_going(struct physics *physics, struct way_finder *ways, struct walk_order *order,
                       koma_model model)
{
    const struct actor *actor = sim_actor(physics->sim, order->actor);
    const bool drifts = model_has(model, MODEL_DRIFTS);
    if ((order->target.generation && !track_target(physics, order)) ||
        has_reached(actor, model, order->goal))
        return false;

    const koma_fixed distance = vec_length(vec_sub(order->waypoint, actor->at));
    const bool at_waypoint = order->has_waypoint && has_reached(actor, model, order->waypoint);
    if (at_waypoint && order->last_leg)
        return false;
    if (order->has_waypoint && !at_waypoint && distance >= order->nearest) {
        /* A grid actor's last leg is one step, or one bump into what was clicked. */
        return !(model_has(model, MODEL_ON_GRID) && order->last_leg) && --order->patience_ticks > 0;
    }
    if (!order->has_waypoint || at_waypoint) {
        order->waypoint = order->goal;
        order->last_leg =
            drifts || !way_find(physics, ways, order, model_has(model, MODEL_ON_GRID));
        order->has_waypoint = true;
    }
    order->nearest = vec_length(vec_sub(order->waypoint, actor->at));
    order->patience_ticks = drifts ? DRIFT_PATIENCE_TICKS : WALK_PATIENCE_TICKS;
    return true;
}

koma_model walk_order_steer(struct physics *physics, struct way_finder *ways, struct mover *mover)
{
    struct move_command *command = &mover->command;
    struct walk_order *order = walk_order_find(physics->sim, mover->id);
    assert(order);
    const koma_model model = walk_order_model(mover->actor, order->scripted);
    command->aims = keep_going(physics, ways, order, model);
    command->aim = order->waypoint;
    command->rest_within = 0;
    if (command->aims)
        return model;
    /* What drift is left on arrival would carry it off again. */
    if (has_reached(mover->actor, model, order->goal))
        mover->actor->velocity = (koma_vec){0, 0};
    walk_order_cancel(physics->sim, mover->id);
    return model;
}
