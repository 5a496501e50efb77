/* Composing a frame, from back to front. */
#include <assert.h>

#include "core/draw/actors.h"
#include "core/draw/cards.h"
#include "core/draw/goal.h"
#include "core/draw/hud.h"
#include "core/draw/inspector.h"
#include "core/draw/light_map.h"
#include "core/draw/menu.h"
#include "core/draw/particles.h"
#include "core/draw/readouts.h"
#include "core/draw/scenery.h"
#include "core/draw/shading.h"
#include "core/draw/sources.h"
#include "core/draw/viewpoint.h"
#include "core/draw/window.h"
#include "core/state/looks.h"
#include "core/world/world.h"

/* Prepares what depends on the caps. False when memory runs out. */
static bool prepare(koma_painter *painter, koma_display_caps caps)
{
    painter->caps = caps;
    text_set_caps(&painter->text, caps);
    return art_cache_make(&painter->art_cache, painter->map, caps) && actors_prepare(painter);
}

static void free_prepared(koma_painter *painter)
{
    art_cache_free(&painter->art_cache);
    status_line_free(&painter->status_line);
    free(painter->extents);
    free(painter->sprite_reaches);
    painter->art_cache = (struct art_cache){0};
    painter->extents = NULL;
    painter->sprite_reaches = NULL;
}

koma_painter *koma_painter_create(const koma_map *map, koma_display_caps caps)
{
    koma_painter *painter = calloc(1, sizeof *painter);
    if (!painter)
        return NULL;
    painter->map = map;
    sources_prepare(painter);
    if (prepare(painter, caps))
        return painter;
    koma_painter_destroy(painter);
    return NULL;
}

void koma_painter_set_caps(koma_painter *painter, koma_display_caps caps)
{
    const koma_display_caps was = painter->caps;
    painter->caps = caps;
    if (caps.ascii == was.ascii && caps.colorless == was.colorless &&
        caps.wide_ambiguous == was.wide_ambiguous)
        return;
    free_prepared(painter);
    painter->out_of_memory |= !prepare(painter, caps);
}

void koma_painter_destroy(koma_painter *painter)
{
    if (!painter)
        return;
    free_prepared(painter);
    text_free(&painter->text);
    ARRAY_FREE(&painter->sightings);
    ARRAY_FREE(&painter->lamps);
    ARRAY_FREE(&painter->emitters);
    ARRAY_FREE(&painter->light_map);
    evaluator_free(&painter->evaluator);
    text_layout_free(&painter->layout);
    free(painter);
}

/* All is drawn in its own colours, and then shaded in one pass. */
static void draw_scene(koma_painter *painter, bool colliders)
{
    const uint32_t step_ticks = painter->detail.particle_ticks;
    painter->clock = looks_clock(painter->sim);
    painter->stepped_clock = step_ticks ? painter->clock - painter->clock % step_ticks : 0;
    const bool shaded = painter->canvas.keeps_glow = shading_prepare(painter);
    light_map_look(painter);
    sources_gather(painter);

    scenery_draw(painter);
    particles_draw_trails(painter);
    actors_draw(painter);
    particles_draw(painter);
    actors_draw_own(painter);
    if (shaded)
        shading_apply(painter);
    painter->canvas.keeps_glow = false;
    actors_draw_marks(painter, colliders);
}

/* The world, moved up by `lift_rows`, and the strips along the edges. Returns the room that the
 * strips leave. */
static koma_area draw_world(koma_painter *painter, const koma_overlay *overlay, int32_t lift_rows)
{
    painter->regions->count = painter->regions->actor_count = 0;
    const struct state *state = &painter->sim->state;
    koma_grid *grid = painter->canvas.grid;
    koma_area room = painter->canvas.clip;
    if (state->on_title) {
        canvas_clear(&painter->canvas);
    } else {
        grid->origin =
            viewpoint_origin(painter->sim, painter->player, (koma_vec){grid->columns, grid->rows});
        grid->origin = vec_add(
            grid->origin, effects_shake(painter->sim, &painter->player->screen, &painter->detail));
        grid->origin.y += lift_rows;
        painter->regions->origin = grid->origin;
        painter->regions->scene_entries = state->entries;
        readouts_begin(painter);
        draw_scene(painter, overlay->debug || overlay->colliders);
        status_line_draw(painter, &room);
    }
    if (overlay->debug)
        hud_debug(painter, overlay->debug, &room);
    if (overlay->transport)
        hud_transport(painter, overlay->transport, &room);
    if (overlay->buttons && !state->on_title)
        hud_buttons(painter, &room);
    if (!state->on_title)
        readouts_draw_fixed(painter, &room);
    if (!state->on_title && !state->restartable.finished)
        goal_draw(painter, room);
    return room;
}

static void draw_message(koma_painter *painter, const koma_overlay *overlay, koma_area room)
{
    struct window_plan plan;
    if (!window_plan(painter, room, &plan))
        return;
    if (plan.lift_rows != 0)
        draw_world(painter, overlay, plan.lift_rows);
    window_draw(painter, &plan);
}

/* From back to front. */
static void draw_layers(koma_painter *painter, const koma_overlay *overlay)
{
    const struct state *state = &painter->sim->state;
    const koma_area room = draw_world(painter, overlay, 0);

    /* A notice comes and goes, so it lies over the rest and moves nothing. */
    koma_area notice_room = room;
    if (state->on_title)
        card_title(painter, overlay->title_menu, room);
    else if (state->restartable.finished)
        card_ending(painter, overlay->ending_menu, room);
    else
        draw_message(painter, overlay, room);
    if (overlay->debug && !state->on_title)
        inspector_draw(painter, room);
    if (overlay->notice)
        hud_notice(painter, overlay->notice, &notice_room);
    if (overlay->menu) {
        /* Only the menu, and the button that opened it, can be clicked. */
        regions_keep_only(painter->regions, KOMA_REGION_MENU);
        menu_draw(painter, overlay->menu, painter->canvas.clip);
    }
}

static bool compose(koma_painter *painter, const koma_world *world, const koma_overlay *overlay,
                    struct canvas canvas, koma_regions *regions)
{
    koma_grid *grid = canvas.grid;
    if (painter->out_of_memory || world->sim.map != painter->map)
        return false;
    koma_regions unwanted;
    painter->world = world;
    painter->sim = &world->sim;
    painter->player = world_player(world);
    painter->canvas = canvas;
    painter->detail = effects_detail(painter->caps);
    painter->regions = regions ? regions : &unwanted;
    painter->regions->count = painter->regions->actor_count = painter->regions->scene_entries = 0;
    text_layout_begin(&painter->layout, painter->map, painter->caps);
    grid->origin = painter->regions->origin = (koma_vec){0};
    if (frame_is_too_small(grid)) {
        canvas_clear(&painter->canvas);
        card_too_small(painter);
    } else {
        draw_layers(painter, overlay ? overlay : &(koma_overlay){0});
    }
    painter->regions = NULL;
    return !painter->out_of_memory && !painter->text.out_of_memory &&
           !painter->layout.out_of_memory;
}

bool koma_draw(koma_painter *painter, const koma_world *world, const koma_overlay *overlay,
               koma_grid *grid, koma_regions *regions)
{
    return compose(painter, world, overlay, canvas_of(grid, painter->caps), regions);
}

bool koma_draw_digest(koma_painter *painter, const koma_world *world, const koma_overlay *overlay,
                      int32_t columns, int32_t rows, uint64_t *digest)
{
    if (min32(columns, rows) < 0 || max32(columns, rows) > KOMA_VIEW_MAX)
        return false;
    const koma_display_caps caps = painter->caps;
    koma_grid grid = {.columns = columns, .rows = rows};
    struct canvas canvas = canvas_of(&grid, caps);
    canvas.digest = digest;
    *digest = 8U * caps.ascii + 4U * caps.colorless + 2U * caps.wide_ambiguous + caps.calm;
    digest_add_area(digest, canvas.clip);
    digest_add_pair(digest, caps.colors, caps.effects);
    const bool composed = compose(painter, world, overlay, canvas, NULL);
    digest_add_pair(digest, (uint32_t)grid.origin.x, (uint32_t)grid.origin.y);
    return composed;
}
