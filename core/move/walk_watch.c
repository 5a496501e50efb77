#include "core/move/walk_watch.h"

#include "core/collide/walls.h"
#include "core/map/tiles.h"
#include "core/move/doorway.h"
#include "core/move/hazards.h"
#include "core/move/obstacles.h"
#include "core/move/walk_plan.h"
#include "core/state/attention.h"
#include "core/state/walk_order.h"

enum {
    WALK_PATIENCE_TICKS = 30,
    /* A ship may need this long to turn, stop, and come back to where it was. */
    DRIFT_PATIENCE_TICKS = 600,
    /* Walkers at several doorways could wait for each other in a ring. */
    DOORWAY_PATIENCE_TICKS = 1200,
    /* One who makes no headway looks this often whether its way is still open. */
    LOOK_PERIOD_TICKS = 10,
    /* Enough for a walker to back off twice. */
    BACK_OFF_SETBACKS = 8,
    /* Only a pile of walkers comes near this budget. Once it is spent, the remaining walkers stand
     * for the tick. */
    TICK_WATCH_WORK = 8192,
    WATCH_WORK_FOR_A_MOVER = 16,
};

/* What a walker tries after so many ticks of being held up by one who is moving. Of two walkers,
 * the lower id tries each thing later, or both would step to the same side. Going round and giving
 * way are tried again and again. */
enum {
    HELD_GO_ROUND = 1,
    HELD_GIVE_WAY = 24,
    HELD_DETOUR = 90,
    HELD_GIVE_UP = 150,
    HELD_LOWER_ID_DELAY = 12,
    HELD_HAS_TRIED_ROUND = HELD_GO_ROUND + HELD_LOWER_ID_DELAY + 2,
};

/* The longer a walker has been held up, the worse a refuge it will take. */
static enum walk_want refuge_to_try(const struct walk_order *order, int32_t held)
{
    if (held < 3 * HELD_GIVE_WAY)
        return held < 2 * HELD_GIVE_WAY ? WALK_WANTS_GOOD_REFUGE : WALK_WANTS_NARROW_REFUGE;
    return order->setbacks < BACK_OFF_SETBACKS ? WALK_WANTS_BACK_OFF : WALK_WANTS_REFUGE;
}

uint16_t walk_patience_ticks(koma_model model)
{
    return model_has(model, MODEL_DRIFTS) ? DRIFT_PATIENCE_TICKS : WALK_PATIENCE_TICKS;
}

/* The order of the walker that this one gives way to, or NULL. */
static struct walk_order *order_let_by(const struct walker *walker)
{
    const uint32_t other = actor_resolve(walker->physics->sim, walker->order->gives_way_to);
    return other == NONE ? NULL : walk_order_find(walker->physics->sim, other);
}

void walk_watch_reach_refuge(const struct walker *walker)
{
    struct walk_order *its = order_let_by(walker);
    if (its)
        its->held_ticks = 0;
}

bool walk_watch_gives_way(const struct walker *walker)
{
    const struct sim *sim = walker->physics->sim;
    const uint32_t other = walker->order->gives_way_to.id;
    const struct walk_order *its = order_let_by(walker);
    const struct body around = {vec_add(walker->body.half, (koma_vec){KOMA_TILE, KOMA_TILE}),
                                false};
    if (!its || its->gives_way_to.generation != 0)
        return false;
    const bool is_in_its_way = walk_plan_crosses(sim, other, walker->body, walker->actor->at);
    return its->held_ticks < (is_in_its_way ? HELD_HAS_TRIED_ROUND : HELD_DETOUR) &&
           walk_plan_crosses(sim, other, around, walker->actor->at);
}

/* Whether another walker is on the move, and bound the opposite way. */
static bool is_coming_by(const struct walker *walker, const struct walk_order *its)
{
    const struct actor *other = sim_actor(walker->physics->sim, its->actor);
    return !vec_is_zero(other->velocity) && its->held_ticks == 0 &&
           vec_dot(vec_sub(its->goal, other->at),
                   vec_sub(walker->order->goal, walker->actor->at)) <= 0;
}

/* Counts a tick of being held up by `other`, who is moving, and asks for the search that is due. */
static enum watch_verdict wait_for(const struct walker *walker, uint32_t other)
{
    const struct sim *sim = walker->physics->sim;
    struct walk_order *order = walker->order;
    const struct walk_order *its = walk_order_find(sim, other);
    const int32_t delay = its && walker->id < other ? HELD_LOWER_ID_DELAY : 0;
    const int32_t held = order->held_ticks + 1 - delay;
    /* The other is sure to move on if it is in a grid step, is talking, or waits for a search. */
    const bool will_move =
        (sim_actor(sim, other)->flags & ACTOR_STEPPING) ||
        (its && (its->wants != WALK_WANTS_NOTHING || attention_holds(sim, other)));
    /* If two hold each other up, the one who has waited longer stops counting. The other then gets
     * to try the better ways out first. */
    const bool is_ahead =
        its && its->held_ticks > 0 && order->held_ticks > its->held_ticks + HELD_LOWER_ID_DELAY / 2;
    if ((will_move && held >= HELD_GIVE_WAY) || is_ahead || (its && is_coming_by(walker, its)))
        return WATCH_WAIT;

    order->held_ticks++;
    if (held % HELD_GIVE_WAY == HELD_GO_ROUND) {
        order->wants = WALK_WANTS_WAY;
    } else if (held == HELD_DETOUR) {
        order->wants = WALK_WANTS_DETOUR;
    } else if (held > 0 && held % HELD_GIVE_WAY == 0 && its && its->held_ticks > 0 &&
               its->gives_way_to.generation == 0 &&
               walk_plan_crosses(sim, other, walker->body, walker->actor->at)) {
        order->wants = (uint8_t)refuge_to_try(order, held);
        order->gives_way_to = actor_ref_of(sim, other);
    }
    return held < HELD_GIVE_UP ? WATCH_WAIT : WATCH_GIVE_UP;
}

koma_vec walk_end_of_move(const struct walker *walker, koma_vec move)
{
    const koma_vec from = walker->actor->at;
    koma_vec to = vec_add(from, move);
    if (!walker->on_grid && walker->traits->solid &&
        walls_block(walker->physics, walker->id, from, to, false)) {
        walls_slide(walker->physics, walker->id, move, SLIDE_PUSHED);
        to = walker->actor->at;
        walker->actor->at = from;
    }
    return to;
}

bool walk_step_is_walled(const struct walker *walker, koma_vec step)
{
    const koma_vec from = walker->actor->at;
    const koma_vec tried[] = {step, {step.x, 0}, {0, step.y}};
    const uint32_t count = step.x != 0 && step.y != 0 ? LENGTH(tried) : 1;
    for (uint32_t i = 0; i < count && walker->traits->solid; i++)
        if (walls_block(walker->physics, walker->id, from, vec_add(from, tried[i]), false))
            return true;
    return false;
}

/* What was clicked may be pushed, but not into a third actor. Only a grid sees to that itself. */
static struct path_check check_move(const struct walker *walker, koma_vec to)
{
    const struct sim *sim = walker->physics->sim;
    const uint32_t clicked = actor_resolve(sim, walker->order->clicked);
    const struct path_check check = path_check_move(walker, to, NONE);
    if (check.obstacle == OBSTACLE_NONE || clicked == NONE || !walker->order->last_leg)
        return check;
    const struct path_check others = path_check_move(walker, to, clicked);
    if (others.obstacle != OBSTACLE_NONE || walker->on_grid)
        return others;

    struct walker pushed = *walker;
    pushed.id = clicked;
    pushed.actor = sim_actor(sim, clicked);
    pushed.traits = sim_traits(sim, clicked);
    pushed.body = body_of(&pushed.traits->shape);
    const struct piece piece = piece_of_body(pushed.body, pushed.actor->at);
    struct meeting meeting;
    if (piece_sweep(&piece, walker->body, walker->actor->at, to, &meeting) < 0)
        return others;
    const koma_vec push = vec_along(meeting.normal, -vec_length(vec_sub(to, walker->actor->at)));
    const struct path_check beyond =
        path_check_move(&pushed, vec_add(pushed.actor->at, push), walker->id);
    /* A push also sends the walker back. */
    return beyond.obstacle != OBSTACLE_NONE ? beyond
                                            : path_check_move(walker, vec_sub(to, push), clicked);
}

/* Whether the search knew of a hazard between the walker and its waypoint. */
static bool risks_hazard(const struct walk_order *order)
{
    return !order->last_leg && order->way.taken > 0 && order->way.risks[order->way.taken - 1];
}

/* Whether a search would now find the line to the waypoint worse than the last one did. */
static bool line_has_changed(const struct walker *walker)
{
    const struct path_check line =
        path_check_line(walker, walker->actor->at, walker->order->waypoint);
    return path_is_shut(line) || (line.toll >= HAZARD_TOLL_TILES && !risks_hazard(walker->order));
}

/* A hazard may have come since the search, and a drift can leave the way. */
static bool strays_on_to_hazard(const struct walker *walker, koma_vec to)
{
    const koma_vec from = walker->actor->at;
    return hazards_toll(walker, from, to) >= HAZARD_TOLL_TILES &&
           (!risks_hazard(walker->order) ||
            (model_has(walker->model, MODEL_DRIFTS) &&
             path_check_line(walker, from, walker->order->waypoint).toll == 0));
}

/* Whether another search would be of no use to a walker that is stopped. */
static bool ends_here(const struct walk_order *order)
{
    return order->last_leg && order->way.is_whole;
}

/* Counts a tick without headway. */
static enum watch_verdict lose_patience(const struct walker *walker, enum watch_verdict verdict)
{
    struct walk_order *order = walker->order;
    const uint16_t full = walk_patience_ticks(walker->model);
    if (order->patience_ticks <= 1 ||
        (walker->on_grid && order->last_leg && order->patience_ticks < full))
        return WATCH_GIVE_UP;
    order->patience_ticks--;
    const bool looks =
        verdict == WATCH_WAIT || (full - order->patience_ticks) % LOOK_PERIOD_TICKS == 0;
    if (looks && !ends_here(order) &&
        (!model_has(walker->model, MODEL_DRIFTS) || line_has_changed(walker)))
        order->wants = WALK_WANTS_WAY;
    return verdict;
}

enum watch_verdict walk_watch(const struct walker *walker, koma_vec move)
{
    const struct walk_order *order = walker->order;
    if (!actor_is_player(walker->physics->sim, walker->id) &&
        *walker->work >
            TICK_WATCH_WORK + (uint64_t)WATCH_WORK_FOR_A_MOVER * walker->physics->movers.count)
        return WATCH_WAIT;
    if (vec_is_zero(move))
        return lose_patience(walker, WATCH_GO);
    const koma_vec from = walker->actor->at;
    const bool changes_tile = !vec_equal(tile_of(from), tile_of(vec_add(from, move)));
    if (changes_tile && order->doorway_ticks < DOORWAY_PATIENCE_TICKS && doorway_is_taken(walker)) {
        walker->order->doorway_ticks++;
        return WATCH_WAIT;
    }
    /* On its last leg a walker presses on a wall, which may be a door. */
    if (walker->on_grid && walk_step_is_walled(walker, move))
        return lose_patience(walker, order->last_leg ? WATCH_GO : WATCH_WAIT);

    const koma_vec to = walk_end_of_move(walker, move);
    /* A wall may have appeared on the way, as it does where a `still` actor ends its walk. */
    if (!order->last_leg && !vec_equal(to, vec_add(from, move)) &&
        !model_has(walker->model, MODEL_DRIFTS) &&
        path_check_line(walker, from, order->waypoint).walled)
        return lose_patience(walker, WATCH_WAIT);
    const struct path_check check =
        vec_equal(to, from) ? (struct path_check){0} : check_move(walker, to);
    if (check.obstacle == OBSTACLE_MOVING)
        return wait_for(walker, check.mover);
    if (check.obstacle == OBSTACLE_RESTING || strays_on_to_hazard(walker, to))
        return ends_here(order) ? WATCH_GIVE_UP : lose_patience(walker, WATCH_WAIT);
    return lose_patience(walker, WATCH_GO);
}
