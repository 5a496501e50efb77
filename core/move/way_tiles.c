#include "core/move/way_tiles.h"

#include <string.h>

#include "core/collide/nearby.h"
#include "core/move/hazards.h"
#include "core/move/obstacles.h"

enum {
    PAGE_WORK = 16,
    PIECES_FOR_A_UNIT_OF_WORK = 8,
};

struct tile_page {
    uint8_t *marks;
    koma_vec corner; /* its first tile */
    koma_vec margin; /* what is this near to a tile can be met by a step to or from it */
};

bool way_tiles_reset(const struct walker *walker)
{
    struct way_tiles *tiles = &walker->walks->tiles;
    const struct scene *scene = walker->physics->sim->scene;
    for (uint32_t i = 0; i < tiles->blocks.count; i++)
        tiles->page_of.at[tiles->blocks.at[i]] = 0;
    tiles->blocks.count = 0;
    tiles->blocks_across = (uint32_t)scene->columns / BLOCK_SIDE_TILES + 1;
    const uint32_t blocks = tiles->blocks_across * ((uint32_t)scene->rows / BLOCK_SIDE_TILES + 1);
    if (blocks <= tiles->page_of.count)
        return true;
    if (!sim_allocated(walker->physics->sim, ARRAY_RESIZE(&tiles->page_of, blocks)))
        return false;
    memset(tiles->page_of.at, 0, blocks * sizeof *tiles->page_of.at);
    return true;
}

static void mark(const struct tile_page *page, struct box box, enum tile_mark added)
{
    const struct box tiles = box_moved(tiles_under(box), vec_negate(page->corner));
    for (int32_t y = max32(tiles.min.y, 0); y <= min32(tiles.max.y, BLOCK_SIDE_TILES - 1); y++)
        for (int32_t x = max32(tiles.min.x, 0); x <= min32(tiles.max.x, BLOCK_SIDE_TILES - 1); x++)
            page->marks[y * BLOCK_SIDE_TILES + x] |= (uint8_t)added;
}

/* A body that fits a tile clears a wall tile from any other tile's centre. Around all else that may
 * matter, steps have to be checked one by one. */
static void mark_pieces(const struct walker *walker, const struct tile_page *page, struct box area)
{
    const bool fits_a_tile = vec_extent(walker->body.half) <= KOMA_TILE / 2;
    const uint64_t collision_work = walker->physics->work;
    const piece_array *near =
        nearby_pieces(walker->physics, walker->traits, area,
                      NEARBY_WALLS | (walker->order->scripted ? 0 : NEARBY_SENSORS));
    walker->physics->work = collision_work;
    *walker->work += near->count / PIECES_FOR_A_UNIT_OF_WORK;
    for (uint32_t i = 0; i < near->count; i++) {
        const struct piece *piece = &near->at[i];
        const bool is_wall_tile = piece->solid && piece->owner >= CONTACT_WALL;
        if (is_wall_tile)
            mark(page, piece_bounds(piece), MARK_WALL);
        if (is_wall_tile ? !fits_a_tile : piece->solid || hazard_is(walker, piece->owner))
            mark(page, box_widened(piece_bounds(piece), page->margin), MARK_CLUTTERED);
    }
}

static void mark_movers(const struct walker *walker, const struct tile_page *page, struct box area)
{
    const struct sim *sim = walker->physics->sim;
    const index_array *near = movers_near(walker, area);
    for (uint32_t i = 0; i < near->count; i++) {
        const uint32_t id = near->at[i];
        if (obstacle_of(walker, id) == OBSTACLE_NONE && !hazard_is(walker, id))
            continue;
        const struct actor *actor = sim_actor(sim, id);
        const koma_fixed step = actor->flags & ACTOR_STEPPING ? KOMA_TILE : 0;
        const koma_vec half = vec_add(sim_traits(sim, id)->shape.half, (koma_vec){step, step});
        mark(page, box_widened(box_around(actor->at, half), page->margin), MARK_CLUTTERED);
    }
}

uint32_t way_tiles_add_page(const struct walker *walker, uint32_t block)
{
    struct way_tiles *tiles = &walker->walks->tiles;
    const uint32_t index = tiles->blocks.count;
    const size_t first = (size_t)index * BLOCK_TILES;
    if (!sim_allocated(walker->physics->sim, ARRAY_RESIZE(&tiles->costs, first + BLOCK_TILES) &&
                                                 ARRAY_RESIZE(&tiles->marks, first + BLOCK_TILES) &&
                                                 ARRAY_PUSH(&tiles->blocks, block)))
        return NONE;
    tiles->page_of.at[block] = index + 1;
    *walker->work += PAGE_WORK;
    memset(tiles->costs.at + first, UINT8_MAX, BLOCK_TILES * sizeof *tiles->costs.at);
    memset(tiles->marks.at + first, 0, BLOCK_TILES);

    const struct tile_page page = {
        .marks = tiles->marks.at + first,
        .corner = {(int32_t)(block % tiles->blocks_across) * BLOCK_SIDE_TILES,
                   (int32_t)(block / tiles->blocks_across) * BLOCK_SIDE_TILES},
        .margin = vec_add(walker->body.half, (koma_vec){KOMA_UNIT, KOMA_UNIT}),
    };
    const koma_vec origin = {page.corner.x * KOMA_TILE, page.corner.y * KOMA_TILE};
    const koma_vec size = {BLOCK_SIDE_TILES * KOMA_TILE, BLOCK_SIDE_TILES * KOMA_TILE};
    const struct box area = box_widened((struct box){origin, vec_add(origin, size)}, page.margin);
    mark_pieces(walker, &page, area);
    mark_movers(walker, &page, area);
    return index;
}

void way_tiles_free(struct way_tiles *tiles)
{
    ARRAY_FREE(&tiles->page_of);
    ARRAY_FREE(&tiles->blocks);
    ARRAY_FREE(&tiles->costs);
    ARRAY_FREE(&tiles->marks);
}
