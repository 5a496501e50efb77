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

static void gather_actors(koma_painter *painter)
{
    const struct sim *sim = painter->sim;
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        const struct actor *actor = sim_actor(sim, id);
        if ((actor->flags & ACTOR_HIDDEN) || !may_show(painter, actor->at, RADIUS_MAX))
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

static void gather_tiles(koma_painter *painter)
{
    const struct sim *sim = painter->sim;
    const struct art *art = painter->map->art;
    const koma_fixed reach = max32(art->tile_light_radius, art->tiles_emit ? EMITTER_REACH : 0);
    const struct box near =
        tiles_under(box_widened(viewpoint_box(painter->canvas.grid), (koma_vec){reach, reach}));
    const koma_vec last = {min32(near.max.x, sim->scene->columns - 1),
                           min32(near.max.y, sim->scene->rows - 1)};
    for (koma_vec tile = {0, max32(near.min.y, 0)}; tile.y <= last.y; tile.y++)
        for (tile.x = max32(near.min.x, 0); tile.x <= last.x; tile.x++) {
            const uint32_t index = scene_tile_index(sim->scene, tile);
            const uint8_t symbol = sim->tiles[index];
            const struct tile_art *look = &art->tiles[symbol];
            if (look->emissions.emit != NO_SPRITE)
                add_emitter(painter, (struct emitter){
                                         tile_centre(tile), {0, 0}, ~index, look->emissions.emit});
            if (look->emissions.light.radius > 0 &&
                !((look->style.emphasis & GLOW_COLOR) && is_amid_its_like(sim, tile, symbol)))
                add_lamp(painter, (struct lamp){tile_centre(tile), look->emissions.light, false});
        }
}

void sources_gather(koma_painter *painter)
{
    painter->lamps.count = painter->emitters.count = 0;
    if (painter->map->has_emissions || painter->sim->state.restartable.cues.count > 0)
        gather_actors(painter);
    if (painter->map->art->tiles_emit || painter->map->art->tile_light_radius > 0)
        gather_tiles(painter);
}
