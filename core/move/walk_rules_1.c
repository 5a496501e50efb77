/* How walks went under version 1 of the rules: by A* over the square of tiles around the order's
 * origin, made again at each waypoint. Only old recordings run this. */
#include "core/move/walk_rules_1.h"

#include "core/collide/occupancy.h"
#include "core/collide/physics.h"
#include "core/collide/walls.h"
#include "core/move/walk_watch.h"
#include "core/move/way.h"
#include "core/state/scene.h"

enum {
    WAY_RADIUS_TILES = 64,
    SIDE_TILES = 2 * WAY_RADIUS_TILES + 1,
    NODES = SIDE_TILES * SIDE_TILES,
    /* How far along a way a walker looks for a straight line. */
    SHORTCUT_TILES = 16,
};

struct square_node {
    uint64_t search; /* the one that last reached it */
    uint32_t cost;
    uint16_t previous;
    bool done;
};

struct square_search {
    struct physics *physics;
    struct walks *walks;
    uint32_t id;
    bool on_grid;
    bool tiles_decide; /* no fixture or size of body can block what the tiles allow */
    koma_vec corner, goal;
};

static koma_vec tile_at(const struct square_search *search, uint32_t node)
{
    return vec_add(search->corner,
                   (koma_vec){(int32_t)node % SIDE_TILES, (int32_t)node / SIDE_TILES});
}

static uint32_t node_at(const struct square_search *search, koma_vec tile)
{
    const koma_vec within = vec_sub(tile, search->corner);
    if (within.x < 0 || within.y < 0 || within.x >= SIDE_TILES || within.y >= SIDE_TILES)
        return NONE;
    return (uint32_t)(within.y * SIDE_TILES + within.x);
}

/* Other movers are gone round too, unless they may have left by the time the walker is there. */
static bool is_open(const struct square_search *search, koma_vec from, koma_vec to)
{
    struct physics *physics = search->physics;
    if (search->tiles_decide
            ? scene_tile_flags(physics->sim, to) & TILE_SOLID
            : walls_block(physics, search->id, tile_centre(from), tile_centre(to), false))
        return false;
    const uint32_t holder =
        physics->movers.count > 1 ? occupancy_holder(physics, to, search->id) : NONE;
    return holder == NONE || !(search->on_grid || sim_traits(physics->sim, holder)->pushable ||
                               model_has(sim_actor(physics->sim, holder)->model, MODEL_ON_GRID));
}

static void reach(const struct square_search *search, koma_vec tile, uint32_t previous,
                  uint32_t cost)
{
    const uint32_t index = node_at(search, tile);
    if (index == NONE)
        return;
    struct square_node *node = &search->walks->square[index];
    if (node->search == search->walks->square_searches && node->cost <= cost)
        return;
    *node = (struct square_node){search->walks->square_searches, cost, (uint16_t)previous, false};
    const uint64_t left = way_cost(vec_sub(search->goal, tile), search->on_grid);
    sim_allocated(search->physics->sim,
                  heap_push(&search->walks->heap, (cost + left) << 40 | left << 16 | index));
}

static void expand(const struct square_search *search, uint32_t index)
{
    static const koma_vec SIDES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const koma_vec from = tile_at(search, index);
    const uint32_t cost = search->walks->square[index].cost;
    bool open[LENGTH(SIDES)];
    for (uint32_t i = 0; i < LENGTH(SIDES); i++) {
        open[i] = is_open(search, from, vec_add(from, SIDES[i]));
        if (open[i])
            reach(search, vec_add(from, SIDES[i]), index, cost + WAY_STRAIGHT_COST);
    }
    for (uint32_t i = 0; i < LENGTH(SIDES); i++) {
        const uint32_t next = (i + 1) % LENGTH(SIDES);
        const koma_vec diagonal = vec_add(SIDES[i], SIDES[next]);
        if (open[i] && open[next] && is_open(search, from, vec_add(from, diagonal)))
            reach(search, vec_add(from, diagonal), index,
                  cost + way_cost(diagonal, search->on_grid));
    }
}

/* The goal's node, or else the reachable one that is nearest to it. */
static uint32_t explore(const struct square_search *search, uint32_t start)
{
    struct walks *walks = search->walks;
    walks->square_searches++;
    walks->heap.count = 0;
    reach(search, tile_at(search, start), start, 0);

    /* A goal in a wall has no nearer place than the tile beside it. */
    const int64_t enough = (scene_tile_flags(search->physics->sim, search->goal) & TILE_SOLID) != 0;
    uint32_t best = start;
    int64_t least = INT64_MAX;
    while (walks->heap.count > 0 && least > enough && physics_afford(search->physics, 1)) {
        const uint32_t index = heap_pop(&walks->heap) & UINT16_MAX;
        if (walks->square[index].done)
            continue;
        walks->square[index].done = true;
        const koma_vec left = vec_sub(search->goal, tile_at(search, index));
        if (vec_dot(left, left) < least) {
            least = vec_dot(left, left);
            best = index;
        }
        expand(search, index);
    }
    return best;
}

/* Whether a walker can go there in a straight line. */
static bool in_sight(const struct square_search *search, koma_vec to)
{
    const koma_vec from = sim_actor(search->physics->sim, search->id)->at;
    const koma_vec way = vec_sub(to, from);
    const int32_t parts = vec_extent(way) / (KOMA_TILE / 2) + 1;
    if (search->on_grid || parts > 2 * WAY_RADIUS_TILES)
        return false;
    koma_vec at = from;
    for (int32_t i = 1; i <= parts; i++) {
        const koma_vec next = vec_add(from, vec_scale(way, i, parts));
        const uint32_t holder = occupancy_holder(search->physics, tile_of(next), search->id);
        if (walls_block(search->physics, search->id, at, next, false) ||
            (holder != NONE && sim_traits(search->physics->sim, holder)->pushable &&
             !vec_equal(tile_of(next), tile_of(from))))
            return false;
        at = next;
    }
    return true;
}

/* The farthest of the way's first tiles that can be reached without a turn. */
static koma_vec first_waypoint(const struct square_search *search, uint32_t start, uint32_t end)
{
    uint32_t last[SHORTCUT_TILES] = {0};
    uint32_t length = 0;
    for (uint32_t node = end; node != start; node = search->walks->square[node].previous)
        last[length++ % SHORTCUT_TILES] = node;

    const koma_vec from = tile_at(search, start);
    const koma_vec first = tile_at(search, last[(length - 1) % SHORTCUT_TILES]);
    const koma_vec step = vec_sub(first, from);
    koma_vec waypoint = search->on_grid ? first : from;
    for (int32_t i = 1; i <= SHORTCUT_TILES && (uint32_t)i <= length; i++) {
        const koma_vec tile = tile_at(search, last[(length - (uint32_t)i) % SHORTCUT_TILES]);
        const bool in_line = vec_equal(tile, (koma_vec){from.x + i * step.x, from.y + i * step.y});
        if (search->on_grid ? !in_line : !in_sight(search, tile_centre(tile)))
            break;
        waypoint = tile;
    }
    /* A walker too far off its tile's centre to see the next goes to that centre first. */
    const bool centred =
        vec_equal(sim_actor(search->physics->sim, search->id)->at, tile_centre(from));
    return tile_centre(centred && vec_equal(waypoint, from) ? first : waypoint);
}

/* False, with the waypoint untouched, if there is nothing better than to head for the goal. */
static bool find_waypoint(struct physics *physics, struct walks *walks, struct walk_order *order,
                          bool on_grid)
{
    const struct traits *traits = sim_traits(physics->sim, order->actor);
    if (!traits->solid)
        return false;
    if (!walks->square)
        walks->square = calloc(NODES, sizeof *walks->square);
    if (!sim_allocated(physics->sim, walks->square != NULL))
        return false;

    const koma_vec here = tile_of(sim_actor(physics->sim, order->actor)->at);
    struct square_search search = {
        .physics = physics,
        .walks = walks,
        .id = order->actor,
        .on_grid = on_grid,
        .tiles_decide = physics->solid_fixtures == 0 && !traits->ignores &&
                        vec_extent(traits->shape.half) <= KOMA_TILE / 2,
        .goal = tile_of(order->goal),
    };
    if (in_sight(&search, order->goal))
        return false;

    /* When the square has nothing nearer, a goal outside it is sought again from here. */
    for (;; order->origin = here) {
        search.corner = vec_sub(order->origin, (koma_vec){WAY_RADIUS_TILES, WAY_RADIUS_TILES});
        const uint32_t start = node_at(&search, here);
        const uint32_t end = start == NONE ? NONE : explore(&search, start);
        if (end != start) {
            order->waypoint = first_waypoint(&search, start, end);
            return true;
        }
        if (vec_equal(order->origin, here) ||
            (start != NONE && node_at(&search, search.goal) != NONE))
            return false;
    }
}

bool walk_by_rules_1(const struct walker *walker, bool at_waypoint)
{
    struct walk_order *order = walker->order;
    const koma_vec at = walker->actor->at;
    if (order->has_waypoint && !at_waypoint &&
        vec_length(vec_sub(order->waypoint, at)) >= order->nearest) {
        /* A grid actor's last leg is one step, or one bump into what was clicked. */
        return !(walker->on_grid && order->last_leg) && --order->patience_ticks > 0;
    }
    if (!order->has_waypoint || at_waypoint) {
        order->waypoint = order->goal;
        order->last_leg = model_has(walker->model, MODEL_DRIFTS) ||
                          !find_waypoint(walker->physics, walker->walks, order, walker->on_grid);
        order->has_waypoint = true;
    }
    order->nearest = vec_length(vec_sub(order->waypoint, at));
    order->patience_ticks = walk_patience_ticks(walker->model);
    return true;
}
