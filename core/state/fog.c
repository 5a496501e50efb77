#include "core/state/fog.h"

#include "core/state/scene.h"
#include "core/state/seats.h"

static uint64_t key_of_square(const void *item)
{
    const struct seen_square *square = item;
    return (uint64_t)square->scene << 32 | (uint32_t)square->row << 16 | square->column;
}

const struct sorted_type SEEN_SQUARES = {sizeof(struct seen_square), key_of_square};

static struct seen_square empty_square(uint32_t scene, koma_vec tile)
{
    return (struct seen_square){.scene = scene,
                                .column = (uint16_t)(tile.x / SEEN_SIDE_TILES),
                                .row = (uint16_t)(tile.y / SEEN_SIDE_TILES)};
}

const struct seen_square *fog_square(const struct sim *sim, koma_vec tile)
{
    assert(scene_has_tile(sim->scene, tile));
    const struct seen_square wanted = empty_square(sim->state.restartable.scene, tile);
    return sorted_find(&sim->state.looks.seen, &SEEN_SQUARES, key_of_square(&wanted));
}

void fog_remember(struct sim *sim, uint32_t scene, koma_vec first, uint64_t bits)
{
    struct sorted *seen = &sim->state.looks.seen;
    while (bits) {
        const int32_t skipped = __builtin_ctzll(bits);
        first.x += skipped;
        bits >>= skipped;
        assert(scene_has_tile(&sim->map->scenes.at[scene], first));

        struct seen_square fresh = empty_square(scene, first);
        struct seen_square *known = sorted_find(seen, &SEEN_SQUARES, key_of_square(&fresh));
        const int32_t within = first.x % SEEN_SIDE_TILES;
        (known ? known : &fresh)->rows[first.y % SEEN_SIDE_TILES] |= (uint16_t)(bits << within);
        if (!known && !sim_allocated(sim, sorted_put(seen, &SEEN_SQUARES, &fresh)))
            return;
        first.x += SEEN_SIDE_TILES - within;
        bits >>= SEEN_SIDE_TILES - within;
    }
}

/* Remembers tiles of the current scene, with what they are at present. */
static void see(struct sim *sim, koma_vec first, uint64_t bits)
{
    const struct restartable_state *now = &sim->state.restartable;
    fog_remember(sim, now->scene, first, bits);
    const bool is_edited = sim->tiles == sim->edited_tiles.at;
    if (!is_edited && sim->state.looks.seen_edits.count == 0)
        return;
    for (; bits; bits &= bits - 1) {
        const koma_vec tile = {first.x + __builtin_ctzll(bits), first.y};
        scene_remember_tile(sim, now->scene, tile, scene_symbol(sim, tile));
    }
}

void fog_find_view(struct visibility *view, const struct sim *sim, uint32_t id)
{
    visibility_find(view, sim, tile_of(sim_actor(sim, id)->at),
                    (sim->scene->looks.fog_radius + KOMA_TILE - 1) / KOMA_TILE);
}

void fog_look_around(struct sim *sim)
{
    FOR_EACH_PLAYER (sim, player) {
        const uint32_t id = player->id;
        const koma_vec tile = tile_of(sim_actor(sim, id)->at);
        if (sim->fog_is_current && vec_equal(tile, sim->fog_seen_from))
            continue;
        sim->fog_is_current = true;
        sim->fog_seen_from = tile;
        struct visibility view;
        fog_find_view(&view, sim, id);
        for (int32_t i = 0; i < VISIBILITY_SIDE_TILES; i++)
            see(sim, (koma_vec){view.corner.x, view.corner.y + i}, view.rows[i]);
    }
}

/* Empties a list of the current scene's items. Their keys have the scene in the upper half. */
static void remove_scene(const struct sim *sim, struct sorted *list, const struct sorted_type *type)
{
    const uint64_t scene = sim->state.restartable.scene;
    sorted_remove_range(list, type, scene << 32, (scene + 1) << 32);
}

void fog_reveal(struct sim *sim)
{
    const struct restartable_state *now = &sim->state.restartable;
    struct looks_state *looks = &sim->state.looks;
    const struct scene *scene = sim->scene;
    if (!scene->looks.fog_radius)
        return;
    for (koma_vec tile = {0, 0}; tile.y < scene->rows; tile.y += SEEN_SIDE_TILES) {
        for (tile.x = 0; tile.x < scene->columns; tile.x += SEEN_SIDE_TILES) {
            struct seen_square square = empty_square(now->scene, tile);
            const int32_t columns = min32(scene->columns - tile.x, SEEN_SIDE_TILES);
            for (int32_t row = 0; row < min32(scene->rows - tile.y, SEEN_SIDE_TILES); row++)
                square.rows[row] = (uint16_t)((1U << columns) - 1);
            if (!sim_allocated(sim, sorted_put(&looks->seen, &SEEN_SQUARES, &square)))
                return;
        }
    }
    remove_scene(sim, &looks->seen_edits, &TILE_EDITS);
    struct sorted_cursor edits =
        sorted_from(&now->tile_edits, &TILE_EDITS, tile_edit_key(now->scene, 0));
    for (const struct tile_edit *edit; (edit = sorted_next(&edits)) && edit->scene == now->scene;)
        sim_allocated(sim, sorted_put(&looks->seen_edits, &TILE_EDITS, edit));
}

void fog_forget(struct sim *sim)
{
    remove_scene(sim, &sim->state.looks.seen, &SEEN_SQUARES);
    remove_scene(sim, &sim->state.looks.seen_edits, &TILE_EDITS);
    sim->fog_is_current = false;
}
