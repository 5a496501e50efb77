#include "core/state/scene.h"

#include <string.h>

static uint64_t key_of_edit(const void *item)
{
    const struct tile_edit *edit = item;
    return tile_edit_key(edit->scene, edit->index);
}

const struct sorted_type TILE_EDITS = {sizeof(struct tile_edit), key_of_edit};

/* A scene's tiles are the map's own until one is edited. */
static void show_edit(struct sim *sim, uint32_t index, uint8_t symbol)
{
    if (sim->tiles != sim->edited_tiles.at) {
        const size_t count = (size_t)sim->scene->columns * (size_t)sim->scene->rows;
        if (!sim_allocated(sim, ARRAY_RESIZE(&sim->edited_tiles, count)))
            return;
        sim->tiles = memcpy(sim->edited_tiles.at, sim->tiles, count);
    }
    sim->edited_tiles.at[index] = symbol;
    sim->fog_is_current = false;
    sim->stale.walls_grew |= (sim->map->tile_flags[symbol] & TILE_SOLID) != 0;
}

static uint8_t symbol_in_map(const koma_map *map, uint32_t scene, uint32_t index)
{
    return map->grids.at[map->scenes.at[scene].first_tile + index];
}

/* False if the tile was as the map has it and stays so, or if memory has run out. */
static bool put_edit(struct sim *sim, struct sorted *edits, struct tile_edit edit)
{
    if (edit.symbol == symbol_in_map(sim->map, edit.scene, edit.index))
        return sorted_remove(edits, &TILE_EDITS, key_of_edit(&edit));
    return sim_allocated(sim, sorted_put(edits, &TILE_EDITS, &edit));
}

void scene_set_tile(struct sim *sim, uint32_t scene, koma_vec tile, uint8_t symbol)
{
    assert(map_has_tile(sim->map, symbol));
    struct sorted *edits = &sim->state.restartable.tile_edits;
    const struct scene *edited = &sim->map->scenes.at[scene];
    if (!scene_has_tile(edited, tile))
        return;
    const struct tile_edit edit = {scene_tile_index(edited, tile), (uint16_t)scene, symbol};
    if (!put_edit(sim, edits, edit))
        return;
    if (edits->count > TILE_EDITS_MAX) {
        sorted_remove(edits, &TILE_EDITS, key_of_edit(&edit));
        sim_fail(sim, KOMA_OVER_LIMIT, 0, "more than %d tiles have been changed", TILE_EDITS_MAX);
    } else if (edited == sim->scene) {
        show_edit(sim, edit.index, symbol);
    }
}

void scene_change_tile(struct sim *sim, koma_vec tile, uint8_t symbol)
{
    if (!scene_has_tile(sim->scene, tile))
        return;
    const uint32_t scene = sim->state.restartable.scene;
    const uint32_t index = scene_tile_index(sim->scene, tile);
    /* Scripts that make a whole scene often set a tile to what it is, which needs no search. */
    if (symbol != sim->tiles[index])
        scene_set_tile(sim, scene, tile, symbol);
    else if (symbol != symbol_in_map(sim->map, scene, index))
        show_edit(sim, index, symbol);
}

void scene_remember_tile(struct sim *sim, uint32_t scene, koma_vec tile, uint8_t symbol)
{
    const struct scene *seen = &sim->map->scenes.at[scene];
    assert(map_has_tile(sim->map, symbol) && scene_has_tile(seen, tile));
    put_edit(sim, &sim->state.looks.seen_edits,
             (struct tile_edit){scene_tile_index(seen, tile), (uint16_t)scene, symbol});
}

bool scene_line_is_clear(const struct sim *sim, koma_vec from, koma_vec to)
{
    const koma_vec way = vec_sub(to, from);
    const koma_vec step = {sign32(way.x), sign32(way.y)};
    const koma_vec last = tile_of(to);
    for (koma_vec tile = tile_of(from); !vec_equal(tile, last);) {
        /* Which side of the tile's far corner the line passes. */
        const koma_vec corner = {(tile.x + (step.x > 0)) * KOMA_TILE,
                                 (tile.y + (step.y > 0)) * KOMA_TILE};
        const int64_t side = vec_cross(way, vec_sub(corner, from)) * step.x * step.y;
        const bool goes_across = tile.x != last.x && (tile.y == last.y || side >= 0);
        const bool goes_along = tile.y != last.y && (tile.x == last.x || side <= 0);
        if (goes_across && goes_along &&
            (scene_tile_flags(sim, (koma_vec){tile.x + step.x, tile.y}) &
             scene_tile_flags(sim, (koma_vec){tile.x, tile.y + step.y}) & TILE_SOLID))
            return false;
        tile = vec_add(tile, (koma_vec){goes_across ? step.x : 0, goes_along ? step.y : 0});
        if (!vec_equal(tile, last) && (scene_tile_flags(sim, tile) & TILE_SOLID))
            return false;
    }
    return true;
}

uint8_t scene_symbol_under(const struct sim *sim, const struct sorted *edits, koma_vec tile)
{
    if (!scene_has_tile(sim->scene, tile))
        return 0;
    const uint32_t scene = sim->state.restartable.scene;
    const uint32_t index = scene_tile_index(sim->scene, tile);
    const struct tile_edit *edit = sorted_find(edits, &TILE_EDITS, tile_edit_key(scene, index));
    return edit ? edit->symbol : symbol_in_map(sim->map, scene, index);
}

void scene_refresh(struct sim *sim)
{
    const struct restartable_state *now = &sim->state.restartable;
    sim->scene = &sim->map->scenes.at[now->scene];
    sim->tiles = sim->map->grids.at + sim->scene->first_tile;
    struct sorted_cursor edits =
        sorted_from(&now->tile_edits, &TILE_EDITS, tile_edit_key(now->scene, 0));
    for (const struct tile_edit *edit; (edit = sorted_next(&edits)) && edit->scene == now->scene;)
        show_edit(sim, edit->index, edit->symbol);
}
