/* A solid walker's shortest way round walls, other actors and hazards. It is searched over the
 * centres of tiles. */
#ifndef KOMA_MOVE_WAY_H
#define KOMA_MOVE_WAY_H

#include "core/move/walker.h"

enum {
    /* How many tiles a search looks at, unless it is a player's. */
    WAY_SEARCH_TILES = 24576,
    /* The lengths of steps, as ways are measured. */
    WAY_STRAIGHT_COST = 70,
    WAY_DIAGONAL_COST = 99,
    /* A grid actor's diagonal takes no longer; the extra only keeps its way from zigzagging. */
    WAY_GRID_DIAGONAL_COST = 71,
};

struct way_request {
    koma_vec goal; /* a tile */
    /* Says whether a way may end on a tile within `radius` of the goal. If it is NULL, only the
     * goal will do. */
    bool (*accepts)(const struct walker *walker, koma_vec tile);
    int32_t radius;
    uint32_t tiles_max;   /* UINT32_MAX for no limit */
    bool avoids_movers;   /* it goes round those who are moving, however far that is */
    const koma_vec *shut; /* tiles to take for walls */
    uint32_t shut_count;
};

struct way_found {
    struct way way;  /* with no steps, if the walker is as near as it can get */
    koma_vec end;    /* the tile that all of it leads to */
    bool arrives;    /* false if it only leads as near as it can */
    uint32_t length; /* in whole units, roughly: all of it, and what is then left to the goal */
};

struct way_found way_find(const struct walker *walker, const struct way_request *request);

/* The cost of the shortest way between two tiles that far apart, with nothing in between. */
static inline uint32_t way_cost(koma_vec apart, bool on_grid)
{
    const int32_t diagonals = min32(abs32(apart.x), abs32(apart.y));
    return (uint32_t)((vec_extent(apart) - diagonals) * WAY_STRAIGHT_COST +
                      diagonals * (on_grid ? WAY_GRID_DIAGONAL_COST : WAY_DIAGONAL_COST));
}

#endif
