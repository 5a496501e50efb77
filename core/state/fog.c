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

void fog_reveal(struct sim *sim)
{
    const struct scene *scene = sim->scene;
    for (int32_t row = 0; scene->looks.fog_radius && row < scene->rows; row++)
        for (int32_t column = 0; column < scene->columns; column += 64)
            see(sim, (koma_vec){column, row}, UINT64_MAX >> max32(column + 64 - scene->columns, 0));
}

void fog_forget(struct sim *sim)
{
    struct looks_state *looks = &sim->state.looks;
    /* The keys of both lists have the scene in their upper half. */
    const uint64_t first = tile_edit_key(sim->state.restartable.scene, 0);
    const uint64_t end = tile_edit_key(sim->state.restartable.scene + 1, 0);
    sorted_remove_range(&looks->seen, &SEEN_SQUARES, first, end);
    sorted_remove_range(&looks->seen_edits, &TILE_EDITS, first, end);
    sim->fog_is_current = false;
}
