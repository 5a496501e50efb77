/* The tiles of one search. They are set up a block at a time, as the search comes to them, so its
 * time and memory do not depend on the size of the scene. */
#ifndef KOMA_MOVE_WAY_TILES_H
#define KOMA_MOVE_WAY_TILES_H

#include "core/map/tiles.h"
#include "core/move/walker.h"

enum {
    BLOCK_SIDE_TILES = 16,
    BLOCK_TILES = BLOCK_SIDE_TILES * BLOCK_SIDE_TILES,
};

enum tile_mark {
    MARK_STEP = 7,       /* the bits that hold the direction by which the best way arrives */
    MARK_FIRST = 1 << 3, /* or else, the best way goes straight there from the walker */
    MARK_RISKY = 1 << 4, /* its last step touches a hazard */
    MARK_DONE = 1 << 5,
    MARK_WALL = 1 << 6,
    MARK_CLUTTERED = 1 << 7, /* a step to or from it may meet more than wall tiles */
};

/* Forgets the last search. False, having stopped the world, when memory runs out. */
bool way_tiles_reset(const struct walker *walker);

/* For way_tiles_node. NONE when memory runs out. */
uint32_t way_tiles_add_page(const struct walker *walker, uint32_t block);

/* A tile's index in `costs` and `marks`, or NONE outside the scene. Its cost starts at UINT32_MAX.
 */
static inline uint32_t way_tiles_node(const struct walker *walker, koma_vec tile)
{
    const struct way_tiles *tiles = &walker->walks->tiles;
    if (!scene_has_tile(walker->physics->sim->scene, tile))
        return NONE;
    const uint32_t x = (uint32_t)tile.x;
    const uint32_t y = (uint32_t)tile.y;
    const uint32_t block = y / BLOCK_SIDE_TILES * tiles->blocks_across + x / BLOCK_SIDE_TILES;
    const uint32_t page =
        tiles->page_of.at[block] ? tiles->page_of.at[block] - 1 : way_tiles_add_page(walker, block);
    if (page == NONE)
        return NONE;
    return page * BLOCK_TILES + y % BLOCK_SIDE_TILES * BLOCK_SIDE_TILES + x % BLOCK_SIDE_TILES;
}

void way_tiles_free(struct way_tiles *tiles);

#endif
