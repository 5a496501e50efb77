#include "core/draw/sources.h"

#include "core/draw/viewpoint.h"
#include "core/state/looks.h"
#include "core/state/scene.h"

enum {
    /* Of lamps and of emitters, which bounds the time that a frame takes. */
    SOURCES_MAX = 512,
    /* The particles of a source that is farther from the view than this are not drawn. */
    EMITTER_REACH = 6 * KOMA_TILE,
};

/* Whether anything within `reach` of a place may be in view, and not hidden by fog. */
static bool may_show(const koma_painter *painter, koma_vec at, koma_fixed reach)
{
    if (!box_overlaps(box_around(at, (koma_vec){reach, reach}),
                      viewpoint_box(painter->canvas.grid)))
        return false;
    const koma_fixed fog_radius = painter->sim->scene->looks.fog_radius;
    const koma_vec away = vec_sub(at, sim_actor(painter->sim, painter->player->id)->at);
    /* Sight goes by whole tiles, so it may reach a few beyond its radius. */
    const int64_t farthest = fog_radius + reach + 3 * KOMA_TILE;
    return fog_radius == 0 || vec_dot(away, away) < farthest * farthest;
}

static void add_lamp(koma_painter *painter, struct lamp lamp)
{
    if (lamp.light.radius > 0 && painter->lamps.count < SOURCES_MAX &&
        may_show(painter, lamp.at, lamp.light.radius + KOMA_TILE / 2))
        painter->out_of_memory |= !ARRAY_PUSH(&painter->lamps, lamp);
}

static void add_emitter(koma_painter *painter, struct emitter emitter)
{
    if (emitter.sprite != NO_SPRITE && painter->emitters.count < SOURCES_MAX &&
        may_show(painter, emitter.at, EMITTER_REACH))
        painter->out_of_memory |= !ARRAY_PUSH(&painter->emitters, emitter);
}

/* A bit for each id, modulo 64, that a cue may be about. */
static uint64_t find_cued(const struct sorted *cues)
{
    uint64_t cued = 0;
    struct sorted_cursor cursor = sorted_from(cues, &CUES, 0);
    for (const struct cue *cue; cued != UINT64_MAX && (cue = sorted_next(&cursor));)
        cued |= UINT64_C(1) << cue->owner % 64;
    return cued;
}

static bool gives_off_anything(struct emissions emissions)
{
    return emissions.light.radius > 0 || emissions.emit != NO_SPRITE;
}

static void gather_actors(koma_painter *painter)
{
    const struct sim *sim = painter->sim;
    const uint64_t cued = find_cued(&sim->state.restartable.cues);
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        const struct actor *actor = sim_actor(sim, id);
        if (!(cued >> id % 64 & 1 || gives_off_anything(sim_traits(sim, id)->emissions)) ||
            (actor->flags & ACTOR_HIDDEN) || !may_show(painter, actor->at, RADIUS_MAX))
            continue;
        /* A light that grows changes few cells, so it may do so as often as particles move. */
        const uint32_t step_ticks = painter->detail.particle_ticks;
        const struct emissions emissions =
            looks_of_actor(sim, id, step_ticks ? step_ticks : painter->detail.sweep_ticks);
        add_lamp(painter,
                 (struct lamp){actor->at, emissions.light, model_has(actor->model, MODEL_MOVES)});
        /* An id may change when the map is edited, and then only the pattern does. */
        add_emitter(painter, (struct emitter){actor->at, actor->velocity, id, emissions.emit});
    }
}

/* In a lake of lava only the shore needs lamps: theirs reach as far as any other's would. */
static bool is_amid_its_like(const struct sim *sim, koma_vec tile, uint8_t symbol)
{
    return scene_symbol(sim, (koma_vec){tile.x - 1, tile.y}) == symbol &&
           scene_symbol(sim, (koma_vec){tile.x + 1, tile.y}) == symbol &&
           scene_symbol(sim, (koma_vec){tile.x, tile.y - 1}) == symbol &&
           scene_symbol(sim, (koma_vec){tile.x, tile.y + 1}) == symbol;
}

static void add_tile(koma_painter *painter, koma_vec tile)
{
    const struct sim *sim = painter->sim;
    const uint32_t index = scene_tile_index(sim->scene, tile);
    const uint8_t symbol = sim->tiles[index];
    const struct tile_art *look = &painter->map->art->tiles[symbol];
    add_emitter(painter, (struct emitter){tile_centre(tile), {0, 0}, ~index, look->emissions.emit});
    if (look->emissions.light.radius > 0 &&
        !((look->style.emphasis & GLOW_COLOR) && is_amid_its_like(sim, tile, symbol)))
        add_lamp(painter, (struct lamp){tile_centre(tile), look->emissions.light, false});
}

static void gather_tiles(koma_painter *painter)
{
    const struct sim *sim = painter->sim;
    const struct art *art = painter->map->art;
    const koma_fixed reach = max32(art->tile_light_radius, art->tiles_emit ? EMITTER_REACH : 0);
    const struct box near =
        tiles_under(box_widened(viewpoint_box(painter->canvas.grid), (koma_vec){reach, reach}));
    const koma_vec last = {min32(near.max.x, sim->scene->columns - 1),
                           min32(near.max.y, sim->scene->rows - 1)};
    for (int32_t y = max32(near.min.y, 0); y <= last.y; y++) {
        const uint8_t *row = sim->tiles + scene_tile_index(sim->scene, (koma_vec){0, y});
        for (int32_t x = max32(near.min.x, 0); x <= last.x; x++)
            if (painter->is_source[row[x]])
                add_tile(painter, (koma_vec){x, y});
    }
}

void sources_prepare(koma_painter *painter)
{
    for (uint32_t symbol = 0; symbol < TILE_SYMBOLS; symbol++)
        painter->is_source[symbol] = gives_off_anything(painter->map->art->tiles[symbol].emissions);
}

void sources_gather(koma_painter *painter)
{
    painter->lamps.count = painter->emitters.count = 0;
    if (painter->map->has_emissions || painter->sim->state.restartable.cues.count > 0)
        gather_actors(painter);
    if (painter->map->art->tiles_emit || painter->map->art->tile_light_radius > 0)
        gather_tiles(painter);
}
