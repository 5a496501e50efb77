#include "core/state/fog.h"

#include "core/base/search.h"
#include "core/state/scene.h"
#include "core/state/seats.h"

static bool square_is_before(const void *square, const void *other)
{
    const struct seen_square *a = square;
    const struct seen_square *b = other;
    if (a->scene != b->scene)
        return a->scene < b->scene;
    return a->row != b->row ? a->row < b->row : a->column < b->column;
}

static struct seen_square empty_square(uint32_t scene, koma_vec tile)
{
    return (struct seen_square){.scene = scene,
                                .column = (uint16_t)(tile.x / SEEN_SIDE_TILES),
                                .row = (uint16_t)(tile.y / SEEN_SIDE_TILES)};
}

/* Sets `*index` to where the square is, or belongs. */
static bool square_is_listed(const struct looks_state *looks, const struct seen_square *wanted,
                             uint32_t *index)
{
    *index = SEARCH_SORTED(&looks->seen, wanted, square_is_before);
    return *index < looks->seen.count && !square_is_before(wanted, &looks->seen.at[*index]);
}

const struct seen_square *fog_square(const struct sim *sim, koma_vec tile)
{
    assert(scene_has_tile(sim->scene, tile));
    const struct seen_square wanted = empty_square(sim->state.restartable.scene, tile);
    uint32_t index = 0;
    return square_is_listed(&sim->state.looks, &wanted, &index) ? &sim->state.looks.seen.at[index]
                                                                : NULL;
}

void fog_remember(struct sim *sim, uint32_t scene, koma_vec first, uint64_t bits)
{
    struct looks_state *looks = &sim->state.looks;
    while (bits) {
        const int32_t skipped = __builtin_ctzll(bits);
        first.x += skipped;
        bits >>= skipped;
        assert(scene_has_tile(&sim->map->scenes.at[scene], first));

        const struct seen_square wanted = empty_square(scene, first);
        uint32_t index = 0;
        if (!square_is_listed(looks, &wanted, &index)) {
            if (!sim_allocated(sim, ARRAY_OPEN(&looks->seen, index)))
                return;
            looks->seen.at[index] = wanted;
        }
        const int32_t within = first.x % SEEN_SIDE_TILES;
        looks->seen.at[index].rows[first.y % SEEN_SIDE_TILES] |= (uint16_t)(bits << within);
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
    uint32_t kept = 0;
    for (uint32_t i = 0; i < looks->seen.count; i++)
        if (looks->seen.at[i].scene != sim->state.restartable.scene)
            looks->seen.at[kept++] = looks->seen.at[i];
    looks->seen.count = kept;
    kept = 0;
    for (uint32_t i = 0; i < looks->seen_edits.count; i++)
        if (looks->seen_edits.at[i].scene != sim->state.restartable.scene)
            looks->seen_edits.at[kept++] = looks->seen_edits.at[i];
    looks->seen_edits.count = kept;
    sim->fog_is_current = false;
}
