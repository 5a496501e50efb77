#include "tui/draw/frame.h"

#include <string.h>

#include "core/world/world.h"
#include "tui/draw/actors.h"
#include "tui/draw/cards.h"
#include "tui/draw/hud.h"
#include "tui/draw/menu.h"
#include "tui/draw/scenery.h"
#include "tui/draw/viewpoint.h"
#include "tui/draw/window.h"

/* Prepares what depends on the look. False when memory runs out. */
static bool prepare(struct painter *painter, struct look look)
{
    painter->look = look;
    text_set_look(&painter->text, look);
    return art_cache_make(&painter->art_cache, painter->map, look) && actors_prepare(painter);
}

static void free_prepared(struct painter *painter)
{
    art_cache_free(&painter->art_cache);
    free(painter->extents);
    free(painter->sprite_reaches);
    painter->art_cache = (struct art_cache){0};
    painter->extents = NULL;
    painter->sprite_reaches = NULL;
}

struct painter *painter_create(const koma_map *map, struct look look)
{
    struct painter *painter = calloc(1, sizeof *painter);
    if (!painter)
        return NULL;
    painter->map = map;
    if (prepare(painter, look))
        return painter;
    painter_destroy(painter);
    return NULL;
}

void painter_set_look(struct painter *painter, struct look look)
{
    if (memcmp(&look, &painter->look, sizeof look) == 0)
        return;
    free_prepared(painter);
    painter->out_of_memory |= !prepare(painter, look);
}

void painter_destroy(struct painter *painter)
{
    if (!painter)
        return;
    free_prepared(painter);
    text_free(&painter->text);
    ARRAY_FREE(&painter->sightings);
    text_layout_free(&painter->layout);
    free(painter);
}

bool grid_fit_view(struct grid *grid, const koma_world *world)
{
    const int32_t columns = max32(world_player(world)->view.x / CELL_WIDTH_UNITS, 1);
    const int32_t rows = max32(world_player(world)->view.y / CELL_HEIGHT_UNITS, 1);
    return (columns == grid->columns && rows == grid->rows) || grid_resize(grid, columns, rows);
}

/* The world, moved up by `lift_rows`, and the strips along the edges. Returns the room that the
 * strips leave. */
static struct area draw_backdrop(struct painter *painter, const struct overlay *overlay,
                                 int32_t lift_rows)
{
    painter->regions->count = painter->regions->actor_count = 0;
    const struct state *state = &painter->world->sim.state;
    struct grid *grid = painter->canvas.grid;
    struct area room = painter->canvas.clip;
    if (state->on_title) {
        grid_clear(grid);
    } else {
        grid->origin = viewpoint_origin(painter->world, grid);
        grid->origin.y += lift_rows;
        scenery_draw(painter);
        actors_draw(painter, overlay->debug || overlay->colliders);
        hud_status(painter, &room);
    }
    if (overlay->debug)
        hud_debug(painter, overlay->debug, &room);
    if (overlay->transport)
        hud_transport(painter, overlay->transport, &room);
    if (overlay->buttons && !state->on_title)
        hud_buttons(painter, &room);
    return room;
}

static void draw_message(struct painter *painter, const struct overlay *overlay, struct area room)
{
    struct window_plan plan;
    if (!window_plan(painter, room, &plan))
        return;
    if (plan.lift_rows != 0)
        draw_backdrop(painter, overlay, plan.lift_rows);
    window_draw(painter, &plan);
}

/* From back to front. */
static void draw_layers(struct painter *painter, const struct overlay *overlay)
{
    const struct state *state = &painter->world->sim.state;
    const struct area room = draw_backdrop(painter, overlay, 0);

    /* A notice comes and goes, so it lies over the rest and moves nothing. */
    struct area notice_room = room;
    if (state->on_title)
        card_title(painter, overlay->title_menu, room);
    else if (state->restartable.finished)
        card_ending(painter, room);
    else
        draw_message(painter, overlay, room);
    if (overlay->notice)
        hud_notice(painter, overlay->notice, &notice_room);
    if (overlay->menu) {
        /* Only the menu, and the button that opened it, can be clicked. */
        regions_keep_only(painter->regions, CONTROL_MENU);
        menu_draw(painter, overlay->menu, painter->canvas.clip);
    }
}

bool frame_compose(struct painter *painter, const koma_world *world, const struct overlay *overlay,
                   struct grid *grid, struct regions *regions)
{
    if (painter->out_of_memory)
        return false;
    struct regions unwanted;
    painter->world = world;
    painter->canvas = canvas_of(grid, painter->look);
    painter->regions = regions ? regions : &unwanted;
    painter->regions->count = painter->regions->actor_count = 0;
    text_layout_begin(&painter->layout, painter->map, painter->look);
    grid->origin = (koma_vec){0};
    if (frame_is_too_small(grid)) {
        grid_clear(grid);
        card_too_small(painter);
    } else {
        draw_layers(painter, overlay ? overlay : &(struct overlay){0});
    }
    painter->regions = NULL;
    return !painter->out_of_memory && !painter->text.out_of_memory &&
           !painter->layout.out_of_memory;
}
