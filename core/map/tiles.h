/* Between positions and tiles. A tile is named by its column and row, as a koma_vec, or by its
 * index in its scene, which counts row by row. */
#ifndef KOMA_MAP_TILES_H
#define KOMA_MAP_TILES_H

#include "core/map/map.h"
#include "core/map/value.h"

static inline koma_vec tile_of(koma_vec at)
{
    return (koma_vec){divide_floor(at.x, KOMA_TILE), divide_floor(at.y, KOMA_TILE)};
}

static inline koma_vec tile_centre(koma_vec tile)
{
    return (koma_vec){tile.x * KOMA_TILE + KOMA_TILE / 2, tile.y * KOMA_TILE + KOMA_TILE / 2};
}

static inline bool is_tile_centre(koma_vec at)
{
    return vec_equal(at, tile_centre(tile_of(at)));
}

static inline koma_vec scene_size(const struct scene *scene)
{
    return (koma_vec){scene->columns * KOMA_TILE, scene->rows * KOMA_TILE};
}

static inline bool scene_has_tile(const struct scene *scene, koma_vec tile)
{
    return tile.x >= 0 && tile.y >= 0 && tile.x < scene->columns && tile.y < scene->rows;
}

/* The same place within 0 to `size`, on the axes in `wraps`. It serves tiles and positions alike.
 */
static inline koma_vec vec_wrapped(koma_vec at, koma_vec size, uint8_t wraps)
{
    return (koma_vec){wraps & WRAP_X ? at.x - divide_floor(at.x, size.x) * size.x : at.x,
                      wraps & WRAP_Y ? at.y - divide_floor(at.y, size.y) * size.y : at.y};
}

/* The tile that an actor which wraps meets in that place. */
static inline koma_vec scene_tile_wrapped(const struct scene *scene, koma_vec tile, uint8_t wraps)
{
    return wraps ? vec_wrapped(tile, (koma_vec){scene->columns, scene->rows}, wraps) : tile;
}

static inline uint32_t scene_tile_index(const struct scene *scene, koma_vec tile)
{
    return (uint32_t)(tile.y * scene->columns + tile.x);
}

static inline koma_vec scene_tile_at(const struct scene *scene, uint32_t index)
{
    return (koma_vec){(int32_t)index % scene->columns, (int32_t)index / scene->columns};
}

/* The tiles that a box overlaps; both corners are inside. */
static inline struct box tiles_under(struct box box)
{
    return (struct box){
        {divide_floor(box.min.x, KOMA_TILE), divide_floor(box.min.y, KOMA_TILE)},
        {divide_floor(box.max.x - 1, KOMA_TILE), divide_floor(box.max.y - 1, KOMA_TILE)}};
}

/* Keeps a position near enough to every scene that the difference of two cannot overflow. */
static inline koma_fixed coordinate_clamp(int64_t coordinate)
{
    return clamp32(coordinate, -SCENE_MARGIN, SCENE_SIDE_MAX_TILES * KOMA_TILE + SCENE_MARGIN);
}

/* A pair may be an offset across a whole scene, in either direction. */
static inline koma_fixed pair_clamp(int64_t coordinate)
{
    const koma_fixed most = coordinate_clamp(INT64_MAX);
    return clamp32(coordinate, -most, most);
}

static inline koma_vec position_clamp(koma_vec at)
{
    return (koma_vec){coordinate_clamp(at.x), coordinate_clamp(at.y)};
}

/* The nearest position that a place in `scene` can have. */
static inline koma_vec place_clamp(uint32_t scene, int64_t x, int64_t y)
{
    return scene == PAIR_SCENE ? (koma_vec){pair_clamp(x), pair_clamp(y)}
                               : (koma_vec){coordinate_clamp(x), coordinate_clamp(y)};
}

/* Of a column and a row, given as a script's values. */
static inline koma_vec pair_of_tiles(int64_t column, int64_t row)
{
    return (koma_vec){pair_clamp(column * (KOMA_TILE / KOMA_UNIT) + KOMA_TILE / 2),
                      pair_clamp(row * (KOMA_TILE / KOMA_UNIT) + KOMA_TILE / 2)};
}

/* The coordinate of a column's or a row's centre, given as a script's value. */
static inline koma_fixed coordinate_of_tile(int64_t tile)
{
    return coordinate_clamp(pair_of_tiles(tile, 0).x);
}

#endif
