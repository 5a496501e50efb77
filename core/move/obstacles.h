/* What a walker would meet on a straight path: walls, other movers and hazards. */
#ifndef KOMA_MOVE_OBSTACLES_H
#define KOMA_MOVE_OBSTACLES_H

#include "core/move/walker.h"

enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_MOVING, /* and near. One that is far off will have gone when the walker gets there */
    OBSTACLE_RESTING,
};

/* Zeroed, a path is clear. */
struct path_check {
    bool walled;
    enum obstacle obstacle; /* the worst of the movers in the way */
    uint32_t mover;         /* which that is */
    uint32_t toll;          /* of hazards */
};

static inline bool path_is_shut(struct path_check check)
{
    return check.walled || check.obstacle == OBSTACLE_RESTING;
}

static inline bool path_is_clear(struct path_check check)
{
    return !check.walled && check.obstacle == OBSTACLE_NONE && check.toll == 0;
}

/* The ids of the movers that may be in a box in this tick. They last until the next call. */
const index_array *movers_near(const struct walker *walker, struct box box);

bool walker_collides_with(const struct walker *walker, uint32_t mover);

/* What a mover is to a walker that is planning its way. */
enum obstacle obstacle_of(const struct walker *walker, uint32_t mover);

/* For planning a solid walker's way: a path of any length, with everyone where they stand. The
 * check ends at the first thing that shuts the path. */
struct path_check path_check_line(const struct walker *walker, koma_vec from, koma_vec to);

/* For moving: the movers that the walker would run into by going to `to` now. It allows for where
 * those who have already been steered are going, and leaves out `except`, which may be NONE. */
struct path_check path_check_move(const struct walker *walker, koma_vec to, uint32_t except);

#endif
