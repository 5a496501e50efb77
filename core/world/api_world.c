/* The API's ways to read and change a world as a whole, its tiles and its variables. */
#include <string.h>

#include "core/move/control.h"
#include "core/script/expect.h"
#include "core/world/world.h"

const char *koma_status_text(koma_status status)
{
#define STATUS_TEXT(name, text) text,
    static const char *const TEXTS[] = {KOMA_STATUS_TABLE(STATUS_TEXT)};
#undef STATUS_TEXT
    return (size_t)status < LENGTH(TEXTS) ? TEXTS[status] : "unknown status";
}

const koma_error *koma_world_error(const koma_world *world)
{
    return &world->sim.error;
}

uint32_t koma_world_tick(const koma_world *world)
{
    return world->sim.state.tick;
}

const char *koma_world_scene(const koma_world *world)
{
    return map_text(world->sim.map, world->sim.scene->name);
}

bool koma_world_lost(const koma_world *world)
{
    return koma_world_finished(world) && world->sim.state.restartable.lost;
}

bool koma_world_finished(const koma_world *world)
{
    return world->sim.state.restartable.finished;
}

koma_world_info koma_world_describe(const koma_world *world)
{
    const struct sim *sim = &world->sim;
    return (koma_world_info){
        .map = sim->map,
        .seed = sim->state.seed,
        .on_title = sim->state.on_title,
        .played_ticks = (uint32_t)max32((int32_t)(sim->state.tick - sim->state.idle_ticks), 0),
        .scene = sim->state.restartable.scene,
        .columns = sim->scene->columns,
        .rows = sim->scene->rows,
        .sticky = sim->scene->sticky,
        .scene_entries = sim->state.entries,
        .actor_count = sim->state.actors.count,
        .view_width = world_player(world)->view.x,
        .view_height = world_player(world)->view.y,
    };
}

static koma_window window_of(const struct window *window)
{
    switch (window->phase) {
    case WINDOW_TYPING:
        return KOMA_WINDOW_TYPING;
    case WINDOW_WAITING:
        return window->choices.count > 0 ? KOMA_WINDOW_CHOICES : KOMA_WINDOW_PAGE;
    case WINDOW_ANSWERED:
    case WINDOW_CLOSING:
        return KOMA_WINDOW_CLOSING;
    case WINDOW_CLOSED:
        break;
    }
    return KOMA_WINDOW_CLOSED;
}

koma_controls koma_world_controls(const koma_world *world)
{
    const struct player *player = world_player(world);
    const struct actor *actor = sim_actor(&world->sim, player->id);
    return (koma_controls){
        .held = player->input.held,
        .pressed = player->input.pressed,
        .released = player->input.released,
        .down = input_down(&player->input),
        .pointer = control_pointer(player),
        .window = window_of(&player->window),
        .speed = speed_with_dash(actor, player->control.dashing),
        .dashing = player->control.dashing,
        .stepping = actor->flags & ACTOR_STEPPING,
        .airborne = actor_falls(actor) && !(actor->flags & ACTOR_GROUNDED),
        .captured = player->input_taken,
        .walking = actor->flags & ACTOR_HAS_WALK_ORDER,
        .clicked = player->control.ripple_at,
    };
}

koma_vec koma_world_camera(const koma_world *world)
{
    return world_player(world)->camera.at;
}

char koma_world_tile(const koma_world *world, int32_t column, int32_t row)
{
    return (char)scene_symbol(&world->sim, (koma_vec){column, row});
}

void koma_world_tiles(const koma_world *world, int32_t column, int32_t row, uint32_t columns,
                      uint32_t rows, char *symbols)
{
    const struct scene *scene = world->sim.scene;
    const koma_vec first = {clamp32(column, 0, scene->columns), clamp32(row, 0, scene->rows)};
    const koma_vec end = {clamp32((int64_t)column + columns, 0, scene->columns),
                          clamp32((int64_t)row + rows, 0, scene->rows)};
    if (columns > 0 && rows > 0)
        memset(symbols, 0, (size_t)columns * rows);
    for (koma_vec tile = first; tile.y < end.y && first.x < end.x; tile.y++)
        memcpy(symbols + (size_t)((int64_t)tile.y - row) * columns +
                   (size_t)((int64_t)tile.x - column),
               world->sim.tiles + scene_tile_index(scene, tile), (size_t)(end.x - first.x));
}

bool koma_world_solid(const koma_world *world, int32_t column, int32_t row)
{
    return scene_tile_flags(&world->sim, (koma_vec){column, row}) & TILE_SOLID;
}

koma_status koma_world_set_tile(koma_world *world, int32_t column, int32_t row, char symbol)
{
    struct sim *sim = &world->sim;
    const koma_vec tile = {column, row};
    if (!scene_has_tile(sim->scene, tile) || !map_has_tile(sim->map, (uint8_t)symbol))
        return KOMA_BAD_ARGUMENT;
    if (world_admit_change(world) == KOMA_OK)
        scene_change_tile(sim, tile, (uint8_t)symbol);
    return world_admit_change(world);
}

/* NULL unless it holds a whole number. */
static struct value *find_var(const koma_world *world, const char *name)
{
    const uint32_t var = map_find(world->sim.map, NAME_VAR, NONE, name, strlen(name));
    struct value *value = var == NONE ? NULL : &world->sim.state.restartable.vars.at[var];
    return value && value_is(*value, ANY_WHOLE) ? value : NULL;
}

bool koma_world_get_var(const koma_world *world, const char *name, int32_t *value)
{
    const struct value *var = find_var(world, name);
    if (var)
        *value = value_int32(*var);
    return var != NULL;
}

bool koma_world_set_var(koma_world *world, const char *name, int32_t value)
{
    struct value *var = find_var(world, name);
    if (var)
        *var = whole_value(value);
    return var != NULL;
}

koma_status koma_world_evaluate(const koma_world *world, const char *expression, int64_t *value,
                                koma_error *error)
{
    koma_error mistake;
    struct report report = report_into(&mistake, 1);
    const struct line line = line_of(expression, strlen(expression), (struct place){.line = 1});
    struct words words = words_of(&line, &report);
    if (line_check(&line, &report) && expect_evaluate(&world->sim, &words, value))
        return KOMA_OK;
    if (error)
        *error = mistake;
    return mistake.status;
}
