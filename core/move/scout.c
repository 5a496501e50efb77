#include "core/move/scout.h"

#include "core/move/obstacles.h"
#include "core/move/way_tiles.h"
#include "core/state/walk_order.h"

static int64_t squared_distance(koma_vec a, koma_vec b)
{
    return vec_dot(vec_sub(a, b), vec_sub(a, b));
}

struct scout scout_at(koma_vec tile, koma_vec goal)
{
    return (struct scout){.goal = goal, .tile = tile, .least = squared_distance(tile, goal)};
}

/* A wall can be followed only if it is one from both sides, so a one-way wall counts as open. */
static bool is_open(const struct walker *walker, koma_vec from, koma_vec to)
{
    const uint32_t here = way_tiles_node(walker, from);
    const uint32_t there = way_tiles_node(walker, to);
    if (here == NONE || there == NONE)
        return false;
    const uint8_t marks =
        walker->walks->tiles.marks.at[here] | walker->walks->tiles.marks.at[there];
    if ((marks & MARK_WALL) || !(marks & MARK_CLUTTERED))
        return !(marks & MARK_WALL);
    const struct path_check out = path_check_line(walker, tile_centre(from), tile_centre(to));
    const struct path_check back = path_check_line(walker, tile_centre(to), tile_centre(from));
    return !(out.walled && back.walled) && out.obstacle != OBSTACLE_RESTING &&
           back.obstacle != OBSTACLE_RESTING;
}

static uint32_t turned_right(uint32_t direction, uint32_t quarters)
{
    return (direction + 2 * quarters) % WAY_DIRECTIONS;
}

void scout_advance(struct scout *scout, const struct walker *walker)
{
    scout->done =
        scout->least == 0 || (scout->follows_wall && vec_equal(scout->tile, scout->wall_tile) &&
                              scout->direction == scout->wall_direction);
    if (scout->done)
        return;
    if (!scout->follows_wall) {
        scout->wall_tile = scout->tile;
        scout->wall_direction = way_direction(way_longer_axis(vec_sub(scout->goal, scout->tile)));
        scout->direction = scout->wall_direction;
    }
    const koma_vec next = vec_add(scout->tile, way_step(scout->direction));
    const bool open = is_open(walker, scout->tile, next);
    scout->direction = turned_right(scout->direction, open ? 3 : 1);
    if (open)
        scout->tile = next;
    const int64_t distance = squared_distance(scout->tile, scout->goal);
    scout->follows_wall = distance >= scout->least;
    if (!scout->follows_wall)
        scout->least = distance;
}
