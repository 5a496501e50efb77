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

static bool too_many_edits(struct sim *sim)
{
    return sim_fail(sim, KOMA_OVER_LIMIT, 0, "more than %d tiles have been changed",
                    TILE_EDITS_MAX);
}

/* False if nothing has changed, or the list has no room beyond `most` edits. */
static bool put_edit(struct sim *sim, tile_edit_array *edits, struct tile_edit edit, uint32_t most)
{
    const uint32_t at = edit_index(edits, edit.scene, edit.index);
    const bool listed = at < edits->count && !edit_is_before(&edit, &edits->at[at]);
    if (edit.symbol ==
        sim->map->grids.at[sim->map->scenes.at[edit.scene].first_tile + edit.index]) {
        if (listed)
            ARRAY_ERASE(edits, at);
        return listed;
    }
    if (!listed && edits->count == most)
        return too_many_edits(sim);
    if (listed || sim_allocated(sim, ARRAY_OPEN(edits, at)))
        edits->at[at] = edit;
    return true;
}

void scene_set_tile(struct sim *sim, uint32_t scene, koma_vec tile, uint8_t symbol)
{
    assert(map_has_tile(sim->map, symbol));
    const struct scene *edited = &sim->map->scenes.at[scene];
    if (!scene_has_tile(edited, tile))
        return;
    const struct tile_edit edit = {scene, scene_tile_index(edited, tile), symbol};
    if (put_edit(sim, &sim->state.restartable.tile_edits, edit, TILE_EDITS_MAX) &&
        edited == sim->scene)
        show_edit(sim, edit.index, symbol);
}

void scene_remember_tile(struct sim *sim, uint32_t scene, koma_vec tile, uint8_t symbol)
{
    const struct scene *seen = &sim->map->scenes.at[scene];
    assert(map_has_tile(sim->map, symbol) && scene_has_tile(seen, tile));
    put_edit(sim, &sim->state.looks.seen_edits,
             (struct tile_edit){scene, scene_tile_index(seen, tile), symbol}, UINT32_MAX);
}

void scene_draft_tile(struct sim *sim, koma_vec tile, uint8_t symbol)
{
    assert(map_has_tile(sim->map, symbol));
    struct tile_drafts *drafts = &sim->drafts;
    if (!scene_has_tile(sim->scene, tile))
        return;
    const uint32_t index = scene_tile_index(sim->scene, tile);
    const uint32_t word = index / 64;
    if (symbol == sim->tiles[index] && symbol == sim->map->grids.at[sim->scene->first_tile + index])
        return;
    while (word >= drafts->bits.count)
        if (!sim_allocated(sim, ARRAY_PUSH(&drafts->bits, 0)))
            return;
    drafts->bits.at[word] |= UINT64_C(1) << index % 64;
    drafts->first = drafts->end == 0 || word < drafts->first ? word : drafts->first;
    drafts->end = word >= drafts->end ? word + 1 : drafts->end;
    show_edit(sim, index, symbol);
}

/* Puts in `merged` the edits from `next` up to `end`, as the drafts among them leave them. */
static bool merge_drafts(struct sim *sim, uint32_t next, uint32_t end)
{
    const struct restartable_state *now = &sim->state.restartable;
    const uint8_t *original = sim->map->grids.at + sim->scene->first_tile;
    struct tile_drafts *drafts = &sim->drafts;
    bool fits = true;
    drafts->merged.count = 0;
    for (uint32_t word = drafts->first; word < drafts->end; word++) {
        uint64_t bits = drafts->bits.at[word];
        drafts->bits.at[word] = 0;
        for (; next < end && now->tile_edits.at[next].index / 64 == word; next++)
            bits |= UINT64_C(1) << now->tile_edits.at[next].index % 64;
        for (; bits != 0 && fits; bits &= bits - 1) {
            const uint32_t index = word * 64 + (uint32_t)__builtin_ctzll(bits);
            const struct tile_edit edit = {now->scene, index, sim->tiles[index]};
            if (edit.symbol != original[index])
                fits = (drafts->merged.count < TILE_EDITS_MAX || too_many_edits(sim)) &&
                       sim_allocated(sim, ARRAY_PUSH(&drafts->merged, edit));
        }
    }
    drafts->first = drafts->end = 0;
    return fits;
}

void scene_commit_tiles(struct sim *sim)
{
    tile_edit_array *edits = &sim->state.restartable.tile_edits;
    const tile_edit_array *merged = &sim->drafts.merged;
    if (sim->drafts.end == 0)
        return;
    const uint32_t first = edit_index(edits, sim->state.restartable.scene, sim->drafts.first * 64);
    const uint32_t end = edit_index(edits, sim->state.restartable.scene, sim->drafts.end * 64);
    if (!merge_drafts(sim, first, end))
        return;
    const uint32_t count = edits->count - (end - first) + merged->count;
    if ((count > TILE_EDITS_MAX && !too_many_edits(sim)) ||
        !sim_allocated(sim, ARRAY_RESERVE(edits, count + 1)))
        return;
    array_shift(edits->at, edits->count, end, first + merged->count, sizeof *edits->at);
    array_copy(edits->at + first, merged->at, merged->count * sizeof *edits->at);
    edits->count = count;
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
