/* A*, with a scout beside it that tells when there is no nearer tile left to find. */
#include "core/move/way.h"

#include "core/move/hazards.h"
#include "core/move/obstacles.h"
#include "core/move/scout.h"
#include "core/move/way_tiles.h"
#include "core/state/walk_order.h"

enum {
    /* A toll is how much longer a way may be to avoid something: here, meeting one who is moving.
     */
    MOVING_TOLL_TILES = 10,
    OVERTAKING_TOLL_TILES = 2,
    SLANT_TOLL_TILES = 3,
    /* A tile among shapes and actors is more work than an open one. A search with a limit on tiles
     * also stops when it has done this much work for each that it may look at. */
    WORK_FOR_A_TILE = 4,
    /* Most searches are over before the scout sets out. */
    SCOUT_AFTER_TILES = 32,
    SCOUT_STEPS_FOR_A_TILE = 2,

    /* A key in the heap, from the high bits down: estimate, tiles left, row and column. */
    COORDINATE_BITS = 13,
    LEFT_BITS = 10,
    ESTIMATE_BITS = 64 - LEFT_BITS - 2 * COORDINATE_BITS,
    LEFT_MAX = (1 << LEFT_BITS) - 1,
    COST_MAX = (1 << ESTIMATE_BITS) - 1,
};

static_assert(SCENE_SIDE_MAX_TILES <= 1 << COORDINATE_BITS, "a key must hold any tile");

struct way_search {
    const struct walker *walker;
    const struct way_request *request;
    struct way_tiles *tiles;
    uint32_t tiles_done;
    struct scout scout;
    int64_t least; /* squared distance to the goal of any tile so far */
    koma_vec best; /* the tile to go to if none is accepted */
    int64_t best_score;
};

static uint64_t capped(uint64_t cost)
{
    return cost < COST_MAX ? cost : COST_MAX;
}

/* Notes a way to a tile, if it is the best so far. `marks` say how it arrives. */
static void offer(const struct way_search *search, koma_vec tile, uint32_t node, uint64_t cost,
                  uint32_t marks)
{
    const struct walker *walker = search->walker;
    uint8_t *mark = &search->tiles->marks.at[node];
    cost = capped(cost);
    if (cost >= search->tiles->costs.at[node] || (*mark & (MARK_DONE | MARK_WALL)))
        return;
    search->tiles->costs.at[node] = (uint32_t)cost;
    *mark = (uint8_t)((*mark & MARK_CLUTTERED) | marks);

    const uint32_t left = way_cost(vec_sub(search->request->goal, tile), walker->on_grid);
    const int32_t tiles_left = min32((int32_t)(left / WAY_STRAIGHT_COST), LEFT_MAX);
    uint64_t key = capped(cost + left) << LEFT_BITS | (uint32_t)tiles_left;
    key = (key << COORDINATE_BITS | (uint32_t)tile.y) << COORDINATE_BITS | (uint32_t)tile.x;
    sim_allocated(walker->physics->sim, heap_push(&walker->walks->heap, key));
}

static koma_vec tile_of_key(uint64_t key)
{
    const uint64_t mask = (1 << COORDINATE_BITS) - 1;
    return (koma_vec){(int32_t)(key & mask), (int32_t)(key >> COORDINATE_BITS & mask)};
}

/* A walker that is making headway is worth stepping round, but not worth a long detour: if both
 * took the detour, they would meet again there. */
static uint32_t mover_toll(const struct walker *walker, uint32_t mover)
{
    const struct walk_order *its = walk_order_find(walker->physics->sim, mover);
    return its && its->held_ticks == 0 ? OVERTAKING_TOLL_TILES : MOVING_TOLL_TILES;
}

/* Like offer, for a step that may meet something. False if it cannot be made. */
static bool offer_with_care(const struct way_search *search, koma_vec from, koma_vec tile,
                            uint32_t node, uint64_t cost, uint32_t marks)
{
    const struct path_check check = path_check_line(search->walker, from, tile_centre(tile));
    const bool meets_mover = check.obstacle == OBSTACLE_MOVING;
    if (path_is_shut(check) || (meets_mover && search->request->avoids_movers))
        return false;
    /* Two who meet on a slant can jam between four tiles, so a straight meeting is preferred. */
    const bool slants = from.x != tile_centre(tile).x && from.y != tile_centre(tile).y;
    const uint64_t toll =
        (uint64_t)check.toll +
        (meets_mover ? mover_toll(search->walker, check.mover) + (slants ? SLANT_TOLL_TILES : 0)
                     : 0);
    offer(search, tile, node, cost + toll * WAY_STRAIGHT_COST,
          marks | (check.toll >= HAZARD_TOLL_TILES ? MARK_RISKY : 0));
    return true;
}

/* A walker that is off its tile's centre may go straight to any of the centres around it. */
static void offer_first_steps(const struct way_search *search)
{
    const struct walker *walker = search->walker;
    const koma_vec at = walker->actor->at;
    const bool centred = is_tile_centre(at);
    for (uint32_t direction = centred ? WAY_STAY : 0; direction <= WAY_STAY; direction++) {
        const koma_vec tile = vec_add(tile_of(at), way_step(direction));
        const uint32_t node = way_tiles_node(walker, tile);
        const uint64_t length = (uint64_t)vec_length(vec_sub(tile_centre(tile), at));
        if (node != NONE && centred)
            offer(search, tile, node, 0, MARK_FIRST);
        else if (node != NONE)
            offer_with_care(search, at, tile, node, length * WAY_STRAIGHT_COST / KOMA_TILE,
                            MARK_FIRST);
    }
}

/* False if the step cannot be made. It adds the marks of the tile stepped to to `*around`. */
static inline bool offer_step(const struct way_search *search, koma_vec from, uint32_t cost,
                              uint32_t direction, uint32_t *around)
{
    const koma_vec step = way_step(direction);
    const koma_vec tile = vec_add(from, step);
    const uint32_t node = way_tiles_node(search->walker, tile);
    if (node == NONE || (search->tiles->marks.at[node] & MARK_WALL))
        return false;
    const uint64_t total = (uint64_t)cost + way_cost(step, search->walker->on_grid);
    const bool is_diagonal = direction % 2;
    if (is_diagonal && total >= search->tiles->costs.at[node])
        return true;
    *around |= search->tiles->marks.at[node];
    if (*around & MARK_CLUTTERED)
        return offer_with_care(search, tile_centre(from), tile, node, total, direction);
    offer(search, tile, node, total, direction);
    return true;
}

/* A diagonal needs the steps to both tiles beside it to be open. */
static void expand(const struct way_search *search, koma_vec tile, uint32_t node)
{
    const uint32_t cost = search->tiles->costs.at[node];
    bool open[WAY_DIRECTIONS];
    uint32_t around[WAY_DIRECTIONS];
    for (uint32_t side = 0; side < WAY_DIRECTIONS; side += 2) {
        around[side] = search->tiles->marks.at[node];
        open[side] = offer_step(search, tile, cost, side, &around[side]);
    }
    for (uint32_t side = 0; side < WAY_DIRECTIONS; side += 2) {
        const uint32_t next = (side + 2) % WAY_DIRECTIONS;
        uint32_t both = around[side] | around[next];
        if (open[side] && open[next])
            offer_step(search, tile, cost, side + 1, &both);
    }
}

/* True if the way may end on a tile. If not, the tile is noted in case no better one is found. */
static bool consider_end(struct way_search *search, koma_vec tile, uint32_t node)
{
    const struct way_request *request = search->request;
    const koma_vec left = vec_sub(request->goal, tile);
    const int64_t distance = vec_dot(left, left);
    const bool accepted = request->accepts ? vec_extent(left) <= request->radius &&
                                                 request->accepts(search->walker, tile)
                                           : distance == 0;
    /* A hazard counts as about two tiles farther off, so a click on a wall ends beside a pit. */
    const bool risky = search->tiles->marks.at[node] & MARK_RISKY;
    const int64_t score = distance + (risky ? 4 * (int64_t)vec_extent(left) : 0);
    if (accepted || score < search->best_score) {
        search->best = tile;
        search->best_score = score;
    }
    if (distance < search->least)
        search->least = distance;
    return accepted;
}

/* Whether it is known that searching on would find nothing better. */
static bool is_hopeless(struct way_search *search)
{
    const struct way_request *request = search->request;
    struct scout *scout = &search->scout;
    if (search->tiles_done < SCOUT_AFTER_TILES)
        return false;
    if (search->tiles_done == SCOUT_AFTER_TILES || search->least < scout->least)
        *scout = scout_at(search->best, request->goal);
    for (uint32_t i = 0; i < SCOUT_STEPS_FOR_A_TILE && !scout->done; i++)
        scout_advance(scout, search->walker);

    /* The scout knows nothing of `accepts`, which may want the far side of a fence. */
    const int64_t radius = request->radius;
    const bool may_be_accepted = request->accepts && search->least <= 2 * radius * radius &&
                                 search->tiles_done < WAY_SEARCH_TILES;
    return scout->done && search->least <= scout->least && !may_be_accepted;
}

/* Leaves the end of the way in `best`. True if that was accepted. */
static bool explore(struct way_search *search)
{
    const struct walker *walker = search->walker;
    const uint32_t tiles_max = search->request->tiles_max;
    const uint64_t work_max = tiles_max == UINT32_MAX
                                  ? UINT64_MAX
                                  : *walker->work + (uint64_t)tiles_max * WORK_FOR_A_TILE;
    key_heap *heap = &walker->walks->heap;
    heap->count = 0;
    for (uint32_t i = 0; i < search->request->shut_count; i++) {
        const uint32_t node = way_tiles_node(walker, search->request->shut[i]);
        if (node != NONE)
            search->tiles->marks.at[node] |= MARK_WALL;
    }
    offer_first_steps(search);
    while (heap->count > 0 && search->tiles_done < tiles_max && *walker->work < work_max &&
           !sim_stopped(walker->physics->sim)) {
        const koma_vec tile = tile_of_key(heap_pop(heap));
        const uint32_t node = way_tiles_node(walker, tile);
        if (search->tiles->marks.at[node] & MARK_DONE)
            continue;
        search->tiles->marks.at[node] |= MARK_DONE;
        search->tiles_done++;
        ++*walker->work;
        if (consider_end(search, tile, node))
            return true;
        if (is_hopeless(search))
            break;
        expand(search, tile, node);
    }
    return false;
}

/* Follows the way back from its end, and keeps its first steps. Returns how many it has in all. */
static uint32_t trace_back(const struct way_search *search, struct way *way)
{
    uint8_t ring[WAY_STEPS_MAX]; /* of marks */
    uint32_t length = 0;
    koma_vec tile = search->best;
    uint8_t marks;
    while (
        !((marks = search->tiles->marks.at[way_tiles_node(search->walker, tile)]) & MARK_FIRST)) {
        ring[length++ % WAY_STEPS_MAX] = marks;
        tile = vec_sub(tile, way_step(marks & MARK_STEP));
    }
    if (!vec_equal(search->walker->actor->at, tile_centre(tile))) {
        way->steps[0] = way_direction(vec_sub(tile, way->tile));
        way->risks[way->count++] = marks & MARK_RISKY;
    }
    const uint32_t total = length + way->count;
    for (; length > 0 && way->count < WAY_STEPS_MAX; way->count++) {
        marks = ring[--length % WAY_STEPS_MAX];
        way->steps[way->count] = marks & MARK_STEP;
        way->risks[way->count] = marks & MARK_RISKY;
    }
    return total;
}

struct way_found way_find(const struct walker *walker, const struct way_request *request)
{
    const koma_vec here = tile_of(walker->actor->at);
    struct way_search search = {.walker = walker,
                                .request = request,
                                .tiles = &walker->walks->tiles,
                                .least = INT64_MAX,
                                .best = here,
                                .best_score = INT64_MAX};
    struct way_found found = {.way.tile = here};
    found.arrives = way_tiles_reset(walker) && explore(&search);
    found.end = search.best;
    /* A way that ends in the walker's own tile leads to its centre only if that helps. */
    const koma_vec goal = walker->order->goal;
    const bool centre_helps = request->accepts || vec_extent(vec_sub(goal, tile_centre(here))) <
                                                      vec_extent(vec_sub(goal, walker->actor->at));
    const bool leads_away = !vec_equal(search.best, here) || (found.arrives && centre_helps);
    const uint32_t steps = leads_away ? trace_back(&search, &found.way) : 0;
    /* From a gap where no centre is in sight, nothing is known until the walker has moved. */
    found.way.is_whole =
        steps == found.way.count && (found.arrives || steps == 0) && search.tiles_done > 0;
    const koma_vec first = vec_add(here, way_step(steps ? found.way.steps[0] : WAY_STAY));
    const uint32_t tiles =
        steps - (steps > 0) + (uint32_t)vec_extent(vec_sub(request->goal, search.best));
    found.length = tiles * (KOMA_TILE / KOMA_UNIT) +
                   (uint32_t)vec_extent(vec_sub(tile_centre(first), walker->actor->at)) / KOMA_UNIT;
    return found;
}
