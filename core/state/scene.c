#include "core/state/scene.h"

#include <string.h>

#include "core/base/search.h"

static bool edit_is_before(const void *edit, const void *other)
{
    const struct tile_edit *a = edit;
    const struct tile_edit *b = other;
    return a->scene != b->scene ? a->scene < b->scene : a->index < b->index;
}

/* Where the edit of a tile is in the sorted list, or belongs. */
static uint32_t edit_index(const tile_edit_array *edits, uint32_t scene, uint32_t tile)
{
    const struct tile_edit wanted = {.scene = scene, .index = tile};
    return SEARCH_SORTED(edits, &wanted, edit_is_before);
}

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

void scene_set_tile(struct sim *sim, uint32_t scene, koma_vec tile, uint8_t symbol)
{
    assert(map_has_tile(sim->map, symbol));
    struct restartable_state *now = &sim->state.restartable;
    const struct scene *edited = &sim->map->scenes.at[scene];
    if (!scene_has_tile(edited, tile))
        return;
    const uint32_t index = scene_tile_index(edited, tile);
    const uint32_t at = edit_index(&now->tile_edits, scene, index);
    const bool listed = at < now->tile_edits.count && now->tile_edits.at[at].scene == scene &&
                        now->tile_edits.at[at].index == index;

    if (symbol == sim->map->grids.at[edited->first_tile + index]) {
        if (!listed)
            return;
        ARRAY_ERASE(&now->tile_edits, at);
    } else if (!listed && now->tile_edits.count == TILE_EDITS_MAX) {
        sim_fail(sim, KOMA_OVER_LIMIT, 0, "more than %d tiles have been changed", TILE_EDITS_MAX);
        return;
    } else if (listed || sim_allocated(sim, ARRAY_OPEN(&now->tile_edits, at))) {
        now->tile_edits.at[at] = (struct tile_edit){scene, index, symbol};
    }
    if (edited == sim->scene)
        show_edit(sim, index, symbol);
}

uint8_t scene_symbol_under(const struct sim *sim, const tile_edit_array *edits, koma_vec tile)
{
    if (!scene_has_tile(sim->scene, tile))
        return 0;
    const uint32_t scene = sim->state.restartable.scene;
    const uint32_t index = scene_tile_index(sim->scene, tile);
    const uint32_t at = edit_index(edits, scene, index);
    return at < edits->count && edits->at[at].scene == scene && edits->at[at].index == index
               ? edits->at[at].symbol
               : sim->map->grids.at[sim->scene->first_tile + index];
}

void scene_refresh(struct sim *sim)
{
    const struct restartable_state *now = &sim->state.restartable;
    sim->scene = &sim->map->scenes.at[now->scene];
    sim->tiles = sim->map->grids.at + sim->scene->first_tile;
    const uint32_t end = edit_index(&now->tile_edits, now->scene + 1, 0);
    for (uint32_t i = edit_index(&now->tile_edits, now->scene, 0); i < end; i++)
        show_edit(sim, now->tile_edits.at[i].index, now->tile_edits.at[i].symbol);
}
