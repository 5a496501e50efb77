#include "core/move/doorway.h"

#include "core/move/obstacles.h"
#include "core/move/walk_plan.h"
#include "core/state/scene.h"
#include "core/state/walk_order.h"

enum {
    /* A walker waits between these distances from a doorway, which leaves room to come out. */
    WAIT_FROM = 2 * KOMA_TILE,
    WAIT_TO = 3 * KOMA_TILE + KOMA_TILE / 2,
    LOOK_AHEAD_TILES = 6,
    /* One who has been held up for this long may be waiting for the walker itself. */
    STUCK_TICKS = 24,
};

static bool is_solid(struct terrain terrain, koma_vec tile, int32_t dx, int32_t dy)
{
    return terrain_flags(terrain, vec_add(tile, (koma_vec){dx, dy})) & TILE_SOLID;
}

static bool is_narrow(struct terrain terrain, koma_vec tile)
{
    return (is_solid(terrain, tile, -1, 0) && is_solid(terrain, tile, 1, 0)) ||
           (is_solid(terrain, tile, 0, -1) && is_solid(terrain, tile, 0, 1));
}

/* Finds the centre of the first narrow tile on the next few tiles of the walker's way. */
static bool find_doorway(const struct walker *walker, koma_vec *doorway)
{
    const struct terrain terrain = terrain_of(walker->physics->sim);
    const struct way *way = &walker->order->way;
    koma_vec at = walker->actor->at;
    koma_vec to = walker->order->waypoint;
    koma_vec tile = way->tile;
    uint32_t step = way->taken;
    for (uint32_t i = 0; i < LOOK_AHEAD_TILES; i++) {
        if (is_narrow(terrain, tile_of(at))) {
            *doorway = tile_centre(tile_of(at));
            return true;
        }
        if (vec_equal(at, to) && step < way->count) {
            tile = vec_add(tile, way_step(way->steps[step++]));
            to = tile_centre(tile);
        }
        const koma_vec left = vec_sub(to, at);
        at = vec_add(at, vec_scale(left, KOMA_TILE, max32(vec_extent(left), KOMA_TILE)));
    }
    return false;
}

/* How far a place is along the line that leads through a doorway. */
static koma_fixed depth_of(const struct sim *sim, koma_vec doorway, koma_vec place)
{
    const struct terrain terrain = terrain_of(sim);
    const bool leads_across =
        is_solid(terrain, tile_of(doorway), 0, -1) && is_solid(terrain, tile_of(doorway), 0, 1);
    return leads_across ? place.x - doorway.x : place.y - doorway.y;
}

/* Whether `other` is a walker on the far side that is coming through the doorway, and is nearer to
 * it. Of two that are as near, the lower id goes first. */
static bool has_right_of_way(const struct walker *walker, uint32_t other, koma_vec doorway)
{
    const struct sim *sim = walker->physics->sim;
    const struct walk_order *its = walk_order_find(sim, other);
    if (!its || its->held_ticks >= STUCK_TICKS || its->gives_way_to.generation != 0 ||
        !walker_collides_with(walker, other))
        return false;
    const koma_vec at = sim_actor(sim, other)->at;
    const int32_t side = sign32(depth_of(sim, doorway, walker->actor->at));
    const koma_fixed depth = side * depth_of(sim, doorway, at);
    const bool comes = depth <= 0 && side * depth_of(sim, doorway, its->waypoint) >= depth;
    const koma_vec own = vec_sub(walker->actor->at, doorway);
    const koma_vec theirs = vec_sub(at, doorway);
    const int64_t lead = vec_dot(own, own) - vec_dot(theirs, theirs);
    return comes && (lead > 0 || (lead == 0 && other < walker->id)) &&
           walk_plan_crosses(sim, other, MOST_OF_A_TILE, doorway);
}

bool doorway_is_taken(const struct walker *walker)
{
    koma_vec doorway;
    if (!walker->order->scripted || !walker->traits->solid || !find_doorway(walker, &doorway))
        return false;
    const koma_fixed distance = vec_extent(vec_sub(doorway, walker->actor->at));
    if (distance < WAIT_FROM || distance > WAIT_TO)
        return false;
    const index_array *near =
        movers_near(walker, box_around(doorway, (koma_vec){WAIT_TO, WAIT_TO}));
    for (uint32_t i = 0; i < near->count; i++)
        if (has_right_of_way(walker, near->at[i], doorway))
            return true;
    return false;
}
