/* The tiles of the current scene, and changing those of any. */
#ifndef KOMA_STATE_SCENE_H
#define KOMA_STATE_SCENE_H

#include "core/map/tiles.h"
#include "core/state/sim.h"

/* The current scene's tiles, copied out of the world so that a loop can keep them in registers. */
struct terrain {
    const uint8_t *tiles, *flags;
    uint32_t columns, rows;
};

static inline struct terrain terrain_of(const struct sim *sim)
{
    return (struct terrain){sim->tiles, sim->map->tile_flags, (uint32_t)sim->scene->columns,
                            (uint32_t)sim->scene->rows};
}

/* Outside the scene, all is solid. */
static inline uint8_t terrain_flags(struct terrain terrain, koma_vec tile)
{
    if ((uint32_t)tile.x >= terrain.columns || (uint32_t)tile.y >= terrain.rows)
        return TILE_SOLID;
    return terrain.flags[terrain.tiles[(uint32_t)tile.y * terrain.columns + (uint32_t)tile.x]];
}

static inline uint8_t scene_tile_flags(const struct sim *sim, koma_vec tile)
{
    return terrain_flags(terrain_of(sim), tile);
}

/* In any scene. Does nothing outside it. `symbol` is a defined tile's. */
void scene_set_tile(struct sim *sim, uint32_t scene, koma_vec tile, uint8_t symbol);

/* The same for the current scene. */
void scene_change_tile(struct sim *sim, koma_vec tile, uint8_t symbol);

/* Notes what a tile of any scene looked like when it was last seen in fog. */
void scene_remember_tile(struct sim *sim, uint32_t scene, koma_vec tile, uint8_t symbol);

/* Whether no solid tile lies between two points. Their own tiles do not count, so a wall can be
 * seen. A line that grazes a corner is stopped only between two walls. */
bool scene_line_is_clear(const struct sim *sim, koma_vec from, koma_vec to);

/* A tile's symbol, or 0 outside the scene. */
static inline uint8_t scene_symbol(const struct sim *sim, koma_vec tile)
{
    return scene_has_tile(sim->scene, tile) ? sim->tiles[scene_tile_index(sim->scene, tile)] : 0;
}

/* The same, as it would be under other edits, such as those of an earlier tick. */
uint8_t scene_symbol_under(const struct sim *sim, const struct sorted *edits, koma_vec tile);

/* The tiles' part of sim_enter_scene. */
void scene_refresh(struct sim *sim);

#endif
