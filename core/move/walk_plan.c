#include "core/move/walk_plan.h"

#include "core/collide/sweep.h"
#include "core/move/obstacles.h"
#include "core/move/reach.h"
#include "core/move/way.h"
#include "core/move/way_tiles.h"
#include "core/state/walk_order.h"

enum {
    /* No search begins in a tick that has done this much work, unless it is a player's. */
    TICK_SEARCH_WORK = 8192,
    /* How far along its way a walker looks for a straight line. */
    SHORTCUT_TILES = 16,
    REFUGE_SEARCH_TILES = 512,
    REFUGE_TRIES = 4,
};

bool walk_plan_has_time(const struct walks *walks)
{
    return walks->search_work < TICK_SEARCH_WORK;
}

bool walk_plan_has_time_for(const struct walker *walker)
{
    return actor_is_player(walker->physics->sim, walker->id) || walk_plan_has_time(walker->walks);
}

bool walk_plan_meets_target(const struct walker *walker, uint32_t target, koma_vec at)
{
    if (!walker->order->scripted)
        return reach_finds(walker->physics, walker->id, at, target);
    const struct body around = {{PROBE_LENGTH + 1, PROBE_LENGTH + 1}, true};
    return actor_sweep(walker->physics->sim, target, around, at, at) >= 0;
}

/* Whether the actor `other` would meet a body at `at` on its way. If `as_point`, only its centre
 * counts. */
static bool way_meets(const struct sim *sim, uint32_t other, bool as_point, struct body body,
                      koma_vec at)
{
    const struct walk_order *order = walk_order_find(sim, other);
    if (!order || !order->has_waypoint)
        return false;
    const struct way *way = &order->way;
    const struct piece piece = piece_of_body(body, at);
    const struct body point = {{SHAPE_HALF_MIN, SHAPE_HALF_MIN}, false};
    const struct body its_body = as_point ? point : body_of(&sim_traits(sim, other)->shape);
    const bool on_grid = model_has(sim_actor(sim, other)->model, MODEL_ON_GRID);
    koma_vec from = sim_actor(sim, other)->at;
    koma_vec to = order->waypoint;
    koma_vec tile = way->tile;
    for (uint32_t i = way->taken;; i++) {
        struct meeting meeting;
        if (piece_sweep(&piece, its_body, from, to, &meeting) >= 0 ||
            (on_grid && !as_point &&
             box_holds(box_between(tile_of(from), tile_of(to)),
                       (struct box){tile_of(at), tile_of(at)})))
            return true;
        if (i >= way->count + (uint32_t)(way->is_whole && !on_grid))
            return false;
        tile = vec_add(tile, way_step(i < way->count ? way->steps[i] : WAY_STAY));
        from = to;
        to = i < way->count ? tile_centre(tile) : order->goal;
    }
}

bool walk_plan_crosses(const struct sim *sim, uint32_t other, struct body body, koma_vec at)
{
    return way_meets(sim, other, false, body, at);
}

static bool is_in_sight(const struct walker *walker, koma_vec to)
{
    return !walker->on_grid && path_is_clear(path_check_line(walker, walker->actor->at, to));
}

static void head_for(const struct walker *walker, koma_vec waypoint, bool last_leg)
{
    struct walk_order *order = walker->order;
    order->waypoint = waypoint;
    order->has_waypoint = true;
    order->last_leg = last_leg;
    order->nearest = vec_length(vec_sub(waypoint, walker->actor->at));
}

static koma_vec next_tile(const struct way *way)
{
    return vec_add(way->tile, way_step(way->steps[way->taken]));
}

static void take_step(struct way *way)
{
    way->tile = next_tile(way);
    way->taken++;
}

void walk_plan_advance(const struct walker *walker)
{
    struct walk_order *order = walker->order;
    struct way *way = &order->way;
    if (way->taken == way->count) {
        if (way->is_whole)
            head_for(walker, order->goal, !is_in_sight(walker, order->goal));
        else
            order->wants = WALK_WANTS_WAY;
        /* A long way is searched again for each part of it, and that is no setback. */
        if (way->count == WAY_STEPS_MAX)
            order->shortest = 0;
        return;
    }
    take_step(way);
    const bool looks_ahead = walk_plan_has_time_for(walker);
    for (uint32_t i = 1; looks_ahead && i < SHORTCUT_TILES && way->taken < way->count &&
                         is_in_sight(walker, tile_centre(next_tile(way)));
         i++)
        take_step(way);
    const bool sees_goal = looks_ahead && way->is_whole && way->taken == way->count &&
                           is_in_sight(walker, order->goal);
    head_for(walker, sees_goal ? order->goal : tile_centre(way->tile), false);
}

static bool accepts_target(const struct walker *walker, koma_vec tile)
{
    const uint32_t target = actor_resolve(walker->physics->sim, walker->order->target);
    return target != NONE && walk_plan_meets_target(walker, target, tile_centre(tile));
}

/* The centre of the goal's own tile may be taken, or be on the wrong side of a thin wall. */
static bool accepts_place(const struct walker *walker, koma_vec tile)
{
    const koma_vec goal = walker->order->goal;
    const struct path_check check = path_check_line(walker, tile_centre(tile), goal);
    return vec_equal(tile, tile_of(goal)) ? !path_is_shut(check) : path_is_clear(check);
}

/* A refuge is a tile to wait on while the walker that this one gives way to goes by. */
static bool accepts_refuge(const struct walker *walker, koma_vec tile)
{
    const uint8_t marks = walker->walks->tiles.marks.at[way_tiles_node(walker, tile)];
    const struct sim *sim = walker->physics->sim;
    const uint32_t other = walker->order->gives_way_to.id;
    const koma_vec at = tile_centre(tile);
    const koma_vec its = sim_actor(sim, other)->at;
    if (marks & MARK_RISKY)
        return false;
    if (walker->order->wants == WALK_WANTS_BACK_OFF)
        return vec_length(vec_sub(at, its)) >=
               vec_length(vec_sub(walker->actor->at, its)) + KOMA_UNIT;
    return walker->order->wants == WALK_WANTS_NARROW_REFUGE
               ? !way_meets(sim, other, true, MOST_OF_A_TILE, at)
               : !walk_plan_crosses(sim, other, walker->body, at);
}

static struct way_request request_for_goal(const struct walker *walker)
{
    const struct sim *sim = walker->physics->sim;
    const struct walk_order *order = walker->order;
    const uint32_t target = actor_resolve(sim, order->target);
    struct way_request request = {
        .goal = tile_of(order->goal),
        .tiles_max = actor_is_player(sim, walker->id) ? UINT32_MAX : WAY_SEARCH_TILES,
        .avoids_movers = order->wants == WALK_WANTS_DETOUR,
    };
    if (target != NONE) {
        const struct box bounds = sim_traits(sim, target)->shape.bounds;
        const koma_fixed size = max32(vec_extent(bounds.min), vec_extent(bounds.max));
        request.accepts = accepts_target;
        request.radius = (size + actor_reach(sim, target)) / KOMA_TILE + 1;
    } else if (!walker->on_grid &&
               !path_is_shut(path_check_line(walker, order->goal, order->goal))) {
        request.accepts = accepts_place;
        request.radius = 1;
    }
    return request;
}

static bool sees_a_centre(const struct walker *walker, koma_vec from)
{
    for (uint32_t direction = 0; direction <= WAY_STAY; direction++)
        if (path_is_clear(path_check_line(
                walker, from, tile_centre(vec_add(tile_of(from), way_step(direction))))))
            return true;
    return false;
}

/* A walker in a tight gap may see no tile's centre, and then a search has nowhere to start. A short
 * move along one axis may bring one into sight. True if the walker sets out on such a move. */
static bool leave_gap(const struct walker *walker, const struct way_found *found)
{
    if (found->way.count > 0 || found->way.is_whole)
        return false;
    const koma_vec at = walker->actor->at;
    const koma_vec off = vec_sub(tile_centre(tile_of(at)), at);
    const koma_fixed half = KOMA_TILE / 2;
    const koma_vec moves[] = {{off.x, 0}, {0, off.y}, {half, 0}, {0, half}, {-half, 0}, {0, -half}};
    for (uint32_t i = 0; i < LENGTH(moves); i++) {
        const koma_vec out = vec_add(at, moves[i]);
        if (!vec_is_zero(moves[i]) && is_in_sight(walker, out) && sees_a_centre(walker, out)) {
            walker->order->way = found->way;
            head_for(walker, out, false);
            return true;
        }
    }
    return false;
}

static void seek_goal(const struct walker *walker)
{
    struct walk_order *order = walker->order;
    const koma_vec here = tile_of(walker->actor->at);
    const bool passes_through = !walker->traits->solid;
    const bool straight = passes_through || is_in_sight(walker, order->goal);
    struct way_found found = {
        {.tile = here, .is_whole = true},
        .length = (uint32_t)vec_extent(vec_sub(order->goal, walker->actor->at)) / KOMA_UNIT};
    if (!straight) {
        const struct way_request request = request_for_goal(walker);
        found = way_find(walker, &request);
    }
    if (order->shortest == 0 || found.length + 1 < order->shortest) {
        order->shortest = found.length + 1;
        order->setbacks = 0;
    } else {
        order->setbacks++;
    }
    order->gives_way_to = (struct actor_ref){0};
    order->way = found.way;
    if (straight)
        head_for(walker, order->goal, passes_through);
    else if (found.way.count > 0)
        walk_plan_advance(walker);
    else if (!leave_gap(walker, &found))
        head_for(walker, order->goal, true);
}

/* Whether the walker could still get from a refuge to its goal, once the other is at its own. */
static bool leaves_a_way(const struct walker *walker, koma_vec refuge)
{
    const struct walk_order *its =
        walk_order_find(walker->physics->sim, walker->order->gives_way_to.id);
    if (!its)
        return true;
    struct actor moved = *walker->actor;
    moved.at = tile_centre(refuge);
    struct walker later = *walker;
    later.actor = &moved;
    const koma_vec shut = tile_of(its->goal);
    struct way_request request = request_for_goal(&later);
    request.shut = &shut;
    request.shut_count = 1;
    return way_find(&later, &request).arrives;
}

/* It prefers a refuge that is toward its goal. With none to be had, the walker keeps the way that
 * it has. */
static void seek_refuge(const struct walker *walker)
{
    struct walk_order *order = walker->order;
    koma_vec refused[REFUGE_TRIES];
    struct way_request request = {
        .goal = tile_of(order->goal),
        .accepts = accepts_refuge,
        .radius = SCENE_SIDE_MAX_TILES,
        .tiles_max = REFUGE_SEARCH_TILES,
        .avoids_movers = true,
        .shut = refused,
    };
    do {
        const struct way_found found = way_find(walker, &request);
        if (leave_gap(walker, &found) || !found.arrives || found.way.count == 0)
            break;
        if (order->wants == WALK_WANTS_REFUGE || order->wants == WALK_WANTS_BACK_OFF ||
            leaves_a_way(walker, found.end)) {
            order->way = found.way;
            order->way.is_whole = false;
            walk_plan_advance(walker);
            return;
        }
        refused[request.shut_count++] = found.end;
    } while (request.shut_count < REFUGE_TRIES && walk_plan_has_time_for(walker));
    order->gives_way_to = (struct actor_ref){0};
}

void walk_plan_search(const struct walker *walker)
{
    struct walk_order *order = walker->order;
    if (order->wants >= WALK_WANTS_REFUGE &&
        actor_resolve(walker->physics->sim, order->gives_way_to) != NONE)
        seek_refuge(walker);
    else
        seek_goal(walker);
    order->wants = WALK_WANTS_NOTHING;
    order->queued_ticks = 0;
}
