#include "core/move/walk_order.h"

#include "core/collide/sweep.h"
#include "core/move/jump.h"
#include "core/move/obstacles.h"
#include "core/move/walk_plan.h"
#include "core/move/walk_rules_1.h"
#include "core/move/walk_watch.h"
#include "core/move/way_tiles.h"
#include "core/state/rules_changes.h"
#include "core/state/walk_order.h"

enum {
    DRIFT_ARRIVAL_SPEED = KOMA_UNIT / 4,
    /* The way to an actor is searched anew when it has strayed this far. */
    TARGET_STRAY_DISTANCE = KOMA_TILE / 2,
    /* A walk is given up after this many searches that find it no nearer to its end. */
    SETBACKS_MAX = 32,
    /* For one that falls. It is longer than a jump, which may have to go up before it gets on. */
    FALLER_PATIENCE_TICKS = 60,
    /* It jumps only within this long of its last headway, so it does not repeat a useless jump. */
    FALLER_JUMP_TICKS = 15,
    /* A click marks a cell of a terminal, and not a point. */
    CLICK_HALF_WIDTH = 4 * KOMA_UNIT,
    CLICK_HALF_HEIGHT = 8 * KOMA_UNIT,
};

/* What a walk does in a tick. */
enum stride {
    STRIDE_GO,
    STRIDE_STAND,
    STRIDE_END,
};

static struct walker walker_of(struct physics *physics, struct walks *walks, uint32_t id)
{
    return walker_with(physics, walks, walk_order_find(physics->sim, id));
}

/* False for an order that is over, or whose scene stands still during a visit. */
static bool is_under_way(const struct sim *sim, const struct walk_order *order)
{
    return walk_order_find(sim, order->actor) &&
           sim_actor(sim, order->actor)->scene == sim->state.restartable.scene;
}

static uint32_t longest_wait(const struct sim *sim)
{
    const struct restartable_state *now = &sim->state.restartable;
    uint32_t longest = 0;
    for (uint32_t i = 0; i < now->walk_orders.count; i++) {
        const struct walk_order *order = &now->walk_orders.at[i];
        if (order->queued_ticks > longest && is_under_way(sim, order))
            longest = order->queued_ticks;
    }
    return longest;
}

void walks_begin_tick(struct walks *walks, struct physics *physics)
{
    enum {
        ORDERS_FOR_A_UNIT_OF_WORK = 16
    };
    const struct sim *sim = physics->sim;
    const struct restartable_state *now = &sim->state.restartable;
    walks->search_work = walks->watch_work = 0;
    walks->movers_indexed = false;
    /* First come, first served. */
    for (uint32_t longest; walk_plan_has_time(walks) && (longest = longest_wait(sim)) > 0;) {
        for (uint32_t i = 0; i < now->walk_orders.count && walk_plan_has_time(walks); i++) {
            const struct walk_order *order = &now->walk_orders.at[i];
            if (order->queued_ticks == longest && is_under_way(sim, order)) {
                const struct walker walker = walker_of(physics, walks, order->actor);
                walk_plan_search(&walker);
            }
        }
        walks->search_work += physics->movers.count / ORDERS_FOR_A_UNIT_OF_WORK;
    }
}

/* Keeps the goal on the target, and meets it when it is in reach. False if the order is over. */
static bool track_target(const struct walker *walker)
{
    struct sim *sim = walker->physics->sim;
    struct walk_order *order = walker->order;
    struct actor *actor = walker->actor;
    const uint32_t target = actor_resolve(sim, order->target);
    if (target == NONE || !actor_is_present(sim, target))
        return false;
    const koma_vec at = sim_actor(sim, target)->at;
    if (walk_plan_meets_target(walker, target, actor->at)) {
        if (!vec_equal(at, actor->at) && !model_has(walker->model, MODEL_TURNS))
            actor->dir = vec_angle(vec_sub(at, actor->at));
        if (!order->scripted)
            sim_player(sim, order->actor)->acted_on = target;
        return false;
    }
    if (vec_extent(vec_sub(at, order->goal)) > TARGET_STRAY_DISTANCE) {
        order->goal = at;
        order->has_waypoint = false;
        order->shortest = 0;
    }
    return true;
}

static bool has_reached(const struct walker *walker, koma_vec place)
{
    const struct actor *actor = walker->actor;
    if (walker->on_grid)
        return vec_equal(tile_of(actor->at), tile_of(place));
    if (!model_has(walker->model, MODEL_DRIFTS) || !vec_equal(place, walker->order->goal))
        return vec_equal(actor->at, place);
    return vec_length(vec_sub(place, actor->at)) <= POINTER_REST_DISTANCE &&
           vec_length(actor->velocity) <= DRIFT_ARRIVAL_SPEED;
}

/* The solid mover under a click. On a grid, all of its tile counts. */
static struct actor_ref mover_clicked(const struct walker *walker)
{
    const struct sim *sim = walker->physics->sim;
    const koma_vec at = walker->order->goal;
    const struct body cell = {{CLICK_HALF_WIDTH, CLICK_HALF_HEIGHT}, false};
    const index_array *near = movers_near(walker, box_around(at, (koma_vec){KOMA_TILE, KOMA_TILE}));
    struct actor_ref clicked = {0};
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < near->count; i++) {
        const uint32_t id = near->at[i];
        const koma_vec its = sim_actor(sim, id)->at;
        const bool under = walker->on_grid ? vec_equal(tile_of(its), tile_of(at))
                                           : actor_sweep(sim, id, cell, at, at) >= 0;
        const int64_t distance = vec_dot(vec_sub(its, at), vec_sub(its, at));
        if (under && distance < least && id != walker->id && sim_traits(sim, id)->solid) {
            clicked = actor_ref_of(sim, id);
            least = distance;
        }
    }
    return clicked;
}

static void note_headway(const struct walker *walker)
{
    walker->order->patience_ticks = walk_patience_ticks(walker->model);
    walker->order->held_ticks = 0;
}

/* Keeps the order's waypoint up to date, with a search if it needs one. */
static enum stride follow_way(const struct walker *walker, bool at_waypoint)
{
    struct walk_order *order = walker->order;
    const koma_fixed distance = vec_length(vec_sub(order->waypoint, walker->actor->at));
    if (at_waypoint && order->nearest > 0 && order->way.taken == order->way.count)
        walk_watch_reach_refuge(walker);
    if (order->patience_ticks == 0 && !order->scripted)
        order->clicked = mover_clicked(walker);
    if (!order->has_waypoint || at_waypoint || distance < order->nearest ||
        order->patience_ticks == 0) {
        note_headway(walker);
        order->nearest = distance;
    }
    if (!order->has_waypoint) {
        order->wants = WALK_WANTS_WAY;
    } else if (at_waypoint && order->wants == WALK_WANTS_NOTHING) {
        if (order->way.taken == order->way.count && walk_watch_gives_way(walker))
            return STRIDE_STAND;
        walk_plan_advance(walker);
    }
    if (order->wants != WALK_WANTS_NOTHING) {
        if (!walk_plan_has_time_for(walker)) {
            order->queued_ticks++;
            return STRIDE_STAND;
        }
        walk_plan_search(walker);
    }
    return order->setbacks > SETBACKS_MAX ? STRIDE_END : STRIDE_GO;
}

static enum watch_verdict watch(const struct walker *walker, koma_vec move)
{
    struct walker watcher = *walker;
    if (!actor_is_player(walker->physics->sim, walker->id))
        watcher.work = &walker->walks->watch_work;
    return walk_watch(&watcher, move);
}

/* A grid step cannot be taken back, so it is checked before the model begins it. */
static enum stride aim_grid_step(const struct walker *walker, struct mover *mover)
{
    const koma_vec way = vec_sub(tile_of(walker->order->waypoint), tile_of(walker->actor->at));
    const koma_vec axes = walker->order->last_leg && walker->traits->solid
                              ? way_longer_axis(way)
                              : (koma_vec){sign32(way.x), sign32(way.y)};
    const koma_vec step = {axes.x * KOMA_TILE, axes.y * KOMA_TILE};
    mover->command.aim = vec_add(walker->actor->at, step);
    const enum watch_verdict verdict = watch(walker, step);
    if (verdict == WATCH_GO)
        walker->order->held_ticks = 0;
    return verdict == WATCH_GO ? STRIDE_GO : verdict == WATCH_WAIT ? STRIDE_STAND : STRIDE_END;
}

static enum stride next_stride(const struct walker *walker, struct mover *mover)
{
    const struct walk_order *order = walker->order;
    const bool gives_way = order->gives_way_to.generation != 0;
    if ((order->target.generation && !track_target(walker)) ||
        (!gives_way && has_reached(walker, order->goal)))
        return STRIDE_END;
    const bool at_waypoint = order->has_waypoint && has_reached(walker, order->waypoint);
    const bool goes_round = rules_have(walker->physics->sim, CHANGE_WALKS_GO_ROUND);
    const enum stride stride = goes_round ? follow_way(walker, at_waypoint)
                               : walk_by_rules_1(walker, at_waypoint) ? STRIDE_GO
                                                                      : STRIDE_END;
    mover->command.aim = order->waypoint;
    return goes_round && walker->on_grid && stride == STRIDE_GO ? aim_grid_step(walker, mover)
                                                                : stride;
}

koma_model walk_order_steer(struct physics *physics, struct walks *walks, struct mover *mover)
{
    const struct walker walker = walker_of(physics, walks, mover->id);
    const enum stride stride = next_stride(&walker, mover);
    mover->command.aims = stride == STRIDE_GO;
    mover->command.rest_within = 0;
    if (stride == STRIDE_STAND)
        mover->command.stick = (struct stick){0};
    if (stride != STRIDE_END)
        return walker.model;
    /* What drift is left would carry it off again. */
    if (rules_have(physics->sim, CHANGE_WALKS_GO_ROUND) || has_reached(&walker, walker.order->goal))
        mover->actor->velocity = (koma_vec){0, 0};
    walk_order_cancel(physics->sim, mover->id);
    return walker.model;
}

/* False if the order is over. */
static bool faller_goes_on(const struct walker *walker, struct mover *mover)
{
    struct walk_order *order = walker->order;
    const struct actor *actor = walker->actor;
    if (order->target.generation && !track_target(walker))
        return false;
    mover->command = (struct move_command){.aims = true, .aim = order->goal};
    if (actor->at.x == order->goal.x && (actor->flags & ACTOR_GROUNDED) && jump_aim_is_level(mover))
        return false;
    const koma_fixed distance = vec_length(vec_sub(order->goal, actor->at));
    if (!order->has_waypoint || distance < order->nearest) {
        order->has_waypoint = true;
        order->nearest = distance;
        order->patience_ticks = FALLER_PATIENCE_TICKS;
    }
    if (order->patience_ticks == 0)
        return false;
    if (order->patience_ticks-- > FALLER_PATIENCE_TICKS - FALLER_JUMP_TICKS)
        jump_toward_aim(walker->physics, mover);
    return true;
}

void walk_order_steer_faller(struct physics *physics, struct walks *walks, struct mover *mover)
{
    const struct walker walker = walker_of(physics, walks, mover->id);
    if (faller_goes_on(&walker, mover))
        return;
    mover->command = (struct move_command){0};
    mover->actor->velocity.x = 0;
    /* Facing left or right, it would run on. */
    if (!actor_is_player(physics->sim, mover->id))
        mover->actor->dir = TURN / 4;
    walk_order_cancel(physics->sim, mover->id);
}

void walk_order_restrain(struct physics *physics, struct walks *walks, const struct mover *mover)
{
    const struct walker walker = walker_of(physics, walks, mover->id);
    if (walker.on_grid || !rules_have(physics->sim, CHANGE_WALKS_GO_ROUND))
        return;
    const bool goes = mover->command.aims;
    if (goes && model_has(walker.model, MODEL_DRIFTS))
        drift_keep_to_way(mover, !vec_equal(walker.order->waypoint, walker.order->goal));
    const enum watch_verdict verdict = goes ? watch(&walker, mover->actor->velocity) : WATCH_WAIT;
    if (verdict != WATCH_GO)
        mover->actor->velocity = (koma_vec){0, 0};
    if (verdict == WATCH_GIVE_UP)
        walk_order_cancel(physics->sim, mover->id);
}

void walks_free(struct walks *walks)
{
    broad_free(&walks->movers);
    way_tiles_free(&walks->tiles);
    ARRAY_FREE(&walks->heap);
    free(walks->square);
}
