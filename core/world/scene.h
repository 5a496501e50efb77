/* The current scene: its tiles, and the ways in. */
#ifndef KOMA_WORLD_SCENE_H
#define KOMA_WORLD_SCENE_H

#include "core/world/world.h"

static inline koma_vec tile_of(koma_vec at)
{
    return (koma_vec){divide_floor(at.x, KOMA_TILE), divide_floor(at.y, KOMA_TILE)};
}

static inline koma_vec tile_centre(koma_vec tile)
{
    return (koma_vec){tile.x * KOMA_TILE + KOMA_TILE / 2, tile.y * KOMA_TILE + KOMA_TILE / 2};
}

static inline koma_vec scene_size(const struct scene *scene)
{
    return (koma_vec){scene->columns * KOMA_TILE, scene->rows * KOMA_TILE};
}

static inline bool scene_has_tile(const struct scene *scene, koma_vec tile)
{
    return tile.x >= 0 && tile.y >= 0 && tile.x < scene->columns && tile.y < scene->rows;
}

static inline uint32_t scene_tile_index(const struct scene *scene, koma_vec tile)
{
    return (uint32_t)(tile.y * scene->columns + tile.x);
}

static inline koma_vec scene_tile_at(const struct scene *scene, uint32_t index)
{
    return (koma_vec){(int32_t)index % scene->columns, (int32_t)index / scene->columns};
}

/* The current scene's tiles, copied out of the world so that a loop can keep them in registers. */
struct terrain {
    const uint8_t *tiles, *flags;
    uint32_t columns, rows;
};

static inline struct terrain terrain_of(const koma_world *world)
{
    return (struct terrain){world->tiles, world->map->tile_flags, (uint32_t)world->scene->columns,
                            (uint32_t)world->scene->rows};
}

/* Outside the scene, all is solid. */
static inline uint8_t terrain_flags(struct terrain terrain, koma_vec tile)
{
    if ((uint32_t)tile.x >= terrain.columns || (uint32_t)tile.y >= terrain.rows)
        return TILE_SOLID;
    return terrain.flags[terrain.tiles[(uint32_t)tile.y * terrain.columns + (uint32_t)tile.x]];
}

static inline uint8_t scene_tile_flags(const koma_world *world, koma_vec tile)
{
    return terrain_flags(terrain_of(world), tile);
}

/* In any scene. Does nothing outside it. `symbol` is a defined tile's. */
void scene_set_tile(koma_world *world, uint32_t scene, koma_vec tile, uint8_t symbol);

/* Enters a scene at once, between ticks: puts the player there, and keeps the state for `restart`.
 * A negative `dir` keeps the player's. Scripts set `requests.go` instead. */
void scene_enter(koma_world *world, uint32_t scene, koma_vec at, koma_fixed dir);

/* Ends the tick with the `go` or `restart` that it asked for. */
void scene_obey_requests(koma_world *world);

/* Rebuilds every cache, after the state has been replaced. */
void scene_refresh(koma_world *world);

#endif
