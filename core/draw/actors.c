#include "core/draw/actors.h"

#include <string.h>

#include "core/base/sort.h"
#include "core/draw/light_map.h"
#include "core/draw/outline.h"
#include "core/draw/panel.h"
#include "core/draw/readouts.h"
#include "core/draw/sprite.h"
#include "core/draw/viewpoint.h"
#include "core/draw/wrap.h"
#include "core/move/control.h"
#include "core/state/actor.h"
#include "core/state/looks.h"
#include "core/state/seats.h"
#include "core/world/world.h"

enum {
    /* Keeps sums of positions within 32 bits. No terminal is as wide. */
    REACH_MAX_CELLS = 2048,
    NAME_MAX_COLUMNS = 10,
};

/* At least that many cells, in the world's measure. */
static koma_vec reach_of(int32_t columns, int32_t rows)
{
    return (koma_vec){min32(columns + 1, REACH_MAX_CELLS) * CELL_WIDTH,
                      min32(rows + 1, REACH_MAX_CELLS) * CELL_HEIGHT};
}

bool actors_prepare(koma_painter *painter)
{
    const koma_map *map = painter->map;
    painter->extents = calloc((size_t)map->traits.count + 1, sizeof *painter->extents);
    painter->sprite_reaches = calloc((size_t)map->art->sprites.count + 1, sizeof(koma_vec));
    if (!painter->extents || !painter->sprite_reaches)
        return false;
    for (uint32_t i = 0; i < map->traits.count; i++) {
        const struct traits *traits = &map->traits.at[i];
        text_set(&painter->text, map_text(map, traits->label), STYLE_PLAIN);
        const struct wrapped_size label = wrap_measure(&painter->text, REACH_MAX_CELLS);
        painter->extents[i] = box_widened(box_union(traits->shape.bounds, (struct box){0}),
                                          reach_of(label.columns / 2, label.rows));
        if (readouts_are_on(map, traits))
            painter->extents[i] = box_widened(
                painter->extents[i], reach_of(CAPTION_MAX_COLUMNS / 2, 2 * CAPTION_MAX_ROWS));
    }
    for (uint32_t i = 0; i < map->art->sprites.count; i++) {
        const koma_vec size = painter->art_cache.sprite_sizes[i];
        const koma_vec anchor = map->art->sprites.at[i].anchor;
        painter->sprite_reaches[i] = reach_of(size.x + abs32(anchor.x), size.y + abs32(anchor.y));
    }
    return !painter->text.out_of_memory;
}

static int compare_sightings(const void *a, const void *b)
{
    const struct sighting *first = a;
    const struct sighting *second = b;
    if (first->layer != second->layer)
        return first->layer < second->layer ? -1 : 1;
    if (first->y != second->y)
        return first->y < second->y ? -1 : 1;
    /* The player, whose id is the lowest, wins a tie. */
    return first->id > second->id ? -1 : 1;
}

static void gather_sightings(koma_painter *painter)
{
    const struct sim *sim = painter->sim;
    const struct box sight = viewpoint_box(painter->canvas.grid);
    painter->sightings.count = 0;
    for (uint32_t i = 0; i < sim->scene_actors.count; i++) {
        const uint32_t id = sim->scene_actors.at[i];
        const struct actor *actor = sim_actor(sim, id);
        struct box extent = box_moved(painter->extents[actor->traits], actor->at);
        if (actor->sprite != NO_SPRITE)
            extent = box_widened(extent, painter->sprite_reaches[actor->sprite]);
        if (box_overlaps(extent, sight) && !(actor->flags & ACTOR_HIDDEN) &&
            light_map_shows(painter, actor->at))
            painter->out_of_memory |=
                !ARRAY_PUSH(&painter->sightings,
                            (struct sighting){sim_traits(sim, id)->layer, actor->at.y, id});
    }
    sort_stably(painter->sightings.at, painter->sightings.count, sizeof(struct sighting),
                compare_sightings);
}

static enum facing facing_of(const struct actor *actor)
{
    const koma_fixed eighth = TURN / FACING_COUNT;
    const enum facing facing = (enum facing)((actor->dir + eighth / 2) / eighth % FACING_COUNT);
    const bool turns = model_has(actor->model, MODEL_SPINS);
    if (turns || facing == FACING_UP || facing == FACING_DOWN)
        return facing;
    return facing > FACING_DOWN && facing < FACING_UP ? FACING_LEFT : FACING_RIGHT;
}

static enum pose pose_of(const struct actor *actor)
{
    static const enum pose CYCLE[WALK_CYCLE_FRAMES] = {POSE_STAND, POSE_STEP, POSE_STAND,
                                                       POSE_OTHER_STEP};
    return CYCLE[actor->walked / WALK_FRAME_LENGTH % WALK_CYCLE_FRAMES];
}

static inline uint32_t picture_of(const koma_painter *painter, const struct actor *actor)
{
    return sprite_picture(painter->map->art, actor->sprite, facing_of(actor), pose_of(actor),
                          painter->clock);
}

/* The cells that the actor's sprite may take, when its centre is in `cell`. */
static inline koma_area sprite_area(const koma_painter *painter, const struct actor *actor,
                                    uint32_t picture, koma_vec cell)
{
    const struct art *art = painter->map->art;
    const struct sprite *sprite = &art->sprites.at[actor->sprite];
    const koma_vec size = painter->art_cache.sprite_sizes[actor->sprite];
    koma_vec anchor = sprite->anchored ? sprite->anchor : (koma_vec){size.x / 2, size.y / 2};
    if (sprite->anchored && art->pictures.at[picture].mirrored)
        anchor.x = size.x - 1 - anchor.x;
    return (koma_area){cell.x - anchor.x, cell.y - anchor.y, size.x, size.y};
}

/* Returns the row of the art's top. */
static int32_t draw_sprite(koma_painter *painter, const struct actor *actor, koma_vec cell,
                           koma_color tint)
{
    const struct sprite *sprite = &painter->map->art->sprites.at[actor->sprite];
    const uint32_t picture = picture_of(painter, actor);
    const koma_area area = sprite_area(painter, actor, picture, cell);
    painter->canvas.untinted = sprite->style.color;
    painter->canvas.tint = tint;
    sprite_draw(sprite, &painter->art_cache.images[picture], &painter->canvas,
                (koma_vec){area.column, area.row});
    painter->canvas.tint = KOMA_COLOR_DEFAULT;
    return area.row;
}

static koma_area player_area(const koma_painter *painter, uint32_t id)
{
    const struct actor *player = sim_actor(painter->sim, id);
    const koma_vec cell = viewpoint_cell(painter->canvas.grid, player->at);
    if (!actor_is_present(painter->sim, id))
        return (koma_area){cell.x, cell.y, 0, 0};
    if (player->sprite == NO_SPRITE)
        return (koma_area){cell.x, cell.y, 1, 1};
    return sprite_area(painter, player, picture_of(painter, player), cell);
}

koma_area actors_player_area(const koma_painter *painter)
{
    return player_area(painter, painter->player->id);
}

/* A larger shape needs its outline too, or it would block and touch unseen. */
static bool label_can_stand_for(const koma_map *map, const struct traits *traits)
{
    const struct shape *shape = &traits->shape;
    const char *label = traits->label ? map_text(map, traits->label) : "";
    /* A blank label is meant to hide its shape. A text has no more columns than bytes. */
    const bool is_far_wider =
        traits->solid && label[strspn(label, " ")] &&
        (size_t)(2 * shape->half.x / KOMA_UNIT / KOMA_CELL_WIDTH) > strlen(label) + TILE_COLUMNS;
    return shape_is_simple(shape) && shape->half.y <= KOMA_TILE / 2 && !is_far_wider;
}

/* A label stands on the actor's centre, or as a caption over its art. Returns its top row. */
static int32_t draw_label(koma_painter *painter, uint32_t id, koma_vec at, koma_style style)
{
    const struct traits *traits = sim_traits(painter->sim, id);
    const bool is_live = traits->live_label != NONE;
    struct passage live = {0};
    struct wrapped_size size;
    if (is_live) {
        live = readouts_label(painter, id, style);
        size = (struct wrapped_size){.columns = live.columns, .rows = live.rows};
    } else {
        text_set(&painter->text, map_text(painter->map, traits->label), style);
        size = wrap_measure(&painter->text, REACH_MAX_CELLS);
    }
    at.y -= sim_actor(painter->sim, id)->sprite != NO_SPRITE ? size.rows : size.rows / 2;
    const koma_area area = {at.x - size.columns / 2, at.y, size.columns, size.rows};
    if (is_live)
        text_layout_draw(&painter->layout, live, UINT32_MAX, &painter->canvas, area, 0);
    else
        wrap_draw(&painter->text, &painter->canvas, area, ALIGN_CENTRE);
    return at.y;
}

/* A script's tint; or, among several players, its seat's colour for one that has no other. */
static koma_color tint_of(const koma_painter *painter, uint32_t id)
{
    const struct sim *sim = painter->sim;
    const koma_color tint =
        sim->state.restartable.cues.count ? looks_tint(sim, id) : KOMA_COLOR_DEFAULT;
    if (tint || !actor_is_player(sim, id) || sim->state.players.count == 1)
        return tint;
    const uint16_t sprite = sim_actor(sim, id)->sprite;
    const koma_color own = sprite == NO_SPRITE ? sim_traits(sim, id)->color
                                               : painter->map->art->sprites.at[sprite].style.color;
    return own ? KOMA_COLOR_DEFAULT : seat_color(id);
}

/* Returns the top row of all that it drew. */
static int32_t draw_actor(koma_painter *painter, uint32_t id)
{
    const struct actor *actor = sim_actor(painter->sim, id);
    const struct traits *traits = sim_traits(painter->sim, id);
    const bool is_player = actor_is_player(painter->sim, id);
    const bool has_sprite = actor->sprite != NO_SPRITE;
    const bool has_label = traits->label || traits->live_label != NONE;
    const bool has_outline =
        !has_sprite && !is_player && (!has_label || !label_can_stand_for(painter->map, traits));
    const koma_color tint = tint_of(painter, id);
    const koma_style style = {tint ? tint : traits->color, 0,
                              is_player && !has_sprite ? KOMA_BOLD : 0};
    const koma_vec cell = viewpoint_cell(painter->canvas.grid, actor->at);
    /* A player is never lost in the dark. */
    painter->canvas.all_glows = traits->glows || is_player;
    int32_t top = cell.y;
    if (has_sprite)
        top = draw_sprite(painter, actor, cell, tint);
    else if (is_player && !has_label)
        canvas_put_ascii(&painter->canvas, cell.x, cell.y, '@', style);
    else if (has_outline)
        outline_draw(&painter->canvas, painter->map, &traits->shape, actor->at, style);
    if (has_label)
        top = draw_label(painter, id, (koma_vec){cell.x, top}, style);
    if (painter->map->program->readouts.count == 0)
        return top;
    if (has_outline)
        top = min32(
            top,
            viewpoint_cell(painter->canvas.grid, vec_add(actor->at, traits->shape.bounds.min)).y);
    return readouts_draw_over(painter, id, (koma_vec){cell.x, top});
}

/* On a plate, so that it can be read on any ground. */
static void draw_name(koma_painter *painter, uint32_t id, koma_vec centre)
{
    const koma_color tint = looks_tint(painter->sim, id);
    const koma_style style = {tint ? tint : seat_color(id), KOMA_RGB(0x1c1c1c), GLOW_BACKGROUND};
    const int32_t columns = min32(
        text_set(&painter->text, player_name(painter->sim, id).text, style), NAME_MAX_COLUMNS);
    const koma_area plate = {centre.x - columns / 2, centre.y, columns, 1};
    canvas_erase(&painter->canvas, plate, style);
    text_draw_cut(&painter->text, &painter->canvas, plate.column, plate.row, columns);
}

/* Over the viewer's own player, or under it at the top of the view, where the status line is. */
static void draw_own_mark(const koma_painter *painter, koma_vec above)
{
    const koma_area body = actors_player_area(painter);
    const bool is_under = above.y < 1;
    const int32_t row = is_under ? body.row + body.rows : above.y;
    const koma_style style =
        painter->caps.colorless
            ? (koma_style){.emphasis = KOMA_REVERSE | KOMA_BOLD}
            : (koma_style){RGB_WHITE, KOMA_RGB(0xd70000), KOMA_BOLD | GLOW_BACKGROUND};
    koma_cell arrow = is_under ? canvas_symbol(&painter->canvas, "▲", '^')
                               : canvas_symbol(&painter->canvas, "▼", 'v');
    arrow.style = style;
    canvas_erase(&painter->canvas, (koma_area){above.x - 1, row, 3, 1}, style);
    canvas_put(&painter->canvas, above.x, row, &arrow);
}

/* Of the other players, unless the map gives them a label. They lie behind every actor, so that a
 * crowd's names hide nothing that matters. */
static void draw_names(koma_painter *painter)
{
    FOR_EACH_PLAYER (painter->sim, player) {
        const struct traits *traits = sim_traits(painter->sim, player->id);
        const koma_vec at = sim_actor(painter->sim, player->id)->at;
        if (player == painter->player || traits->label || traits->live_label != NONE ||
            !light_map_shows(painter, at))
            continue;
        /* It goes underneath where readouts or the status line are in the way. */
        const koma_area body = player_area(painter, player->id);
        const bool is_under = body.row <= 1 || readouts_are_on(painter->map, traits);
        draw_name(painter, player->id,
                  (koma_vec){viewpoint_cell(painter->canvas.grid, at).x,
                             is_under ? body.row + body.rows : body.row - 1});
    }
}

static void draw_ripple(const koma_painter *painter, const struct player_control *control)
{
    const int32_t age_ticks = RIPPLE_GROW_TICKS + 1 - control->ripple_ticks;
    const koma_fixed radius = RIPPLE_RADIUS / RIPPLE_GROW_TICKS * age_ticks;
    const struct shape ring = {.kind = KOMA_SHAPE_CIRCLE, .half = {radius, radius}};
    outline_draw(&painter->canvas, painter->map, &ring, control->ripple_at, STYLE_ACCENT);
}

static void draw_probe(const koma_painter *painter, const struct player_control *control)
{
    const struct actor *player = sim_actor(painter->sim, painter->player->id);
    const koma_vec tip =
        viewpoint_cell(painter->canvas.grid,
                       vec_add(player->at, vec_along(angle_direction(player->dir), PROBE_LENGTH)));
    canvas_put_ascii(&painter->canvas, tip.x, tip.y,
                     control->probe_ticks > PROBE_SHOW_TICKS / 2 ? '*' : '+', STYLE_STRONG);
}

static void draw_collider(const koma_painter *painter, uint32_t id)
{
    const struct traits *traits = sim_traits(painter->sim, id);
    const koma_style style = {.color = traits->solid ? KOMA_COLOR_RED : KOMA_COLOR_MAGENTA,
                              .emphasis = traits->solid ? KOMA_BOLD : 0};
    outline_draw(&painter->canvas, painter->map, &traits->shape, sim_actor(painter->sim, id)->at,
                 style);
}

static void note_if_clickable(const koma_painter *painter, uint32_t id)
{
    koma_regions *regions = painter->regions;
    if (regions->actor_count < KOMA_SEEN_ACTORS_MAX && actor_takes_action(painter->sim, id))
        regions->actors[regions->actor_count++] =
            (koma_seen_actor){world_handle(painter->world, id), sim_actor(painter->sim, id)->at};
}

void actors_draw(koma_painter *painter)
{
    const struct player_control *control = &painter->player->control;
    painter->canvas.all_glows = true;
    if (control->ripple_ticks > 0)
        draw_ripple(painter, control);
    gather_sightings(painter);
    const bool is_shared = painter->sim->state.players.count > 1;
    if (is_shared)
        draw_names(painter);
    for (uint32_t i = 0; i < painter->sightings.count; i++) {
        const uint32_t id = painter->sightings.at[i].id;
        if (!is_shared || id != painter->player->id)
            draw_actor(painter, id);
        note_if_clickable(painter, id);
    }
    painter->canvas.all_glows = false;
}

void actors_draw_own(koma_painter *painter)
{
    const uint32_t id = painter->player->id;
    if (painter->sim->state.players.count == 1 || !actor_is_present(painter->sim, id))
        return;
    const koma_vec cell = viewpoint_cell(painter->canvas.grid, sim_actor(painter->sim, id)->at);
    draw_own_mark(painter, (koma_vec){cell.x, draw_actor(painter, id) - 1});
    painter->canvas.all_glows = false;
}

void actors_draw_marks(const koma_painter *painter, bool colliders)
{
    for (uint32_t i = 0; colliders && i < painter->sightings.count; i++)
        draw_collider(painter, painter->sightings.at[i].id);
    if (painter->player->control.probe_ticks > 0)
        draw_probe(painter, &painter->player->control);
}
