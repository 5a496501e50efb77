/* A world's life, and the order of a tick. */
#include "core/world/world.h"

#include "core/base/random.h"
#include "core/collide/physics.h"
#include "core/collide/rescue.h"
#include "core/move/models.h"
#include "core/move/occupancy.h"
#include "core/move/pilot.h"
#include "core/move/way.h"
#include "core/script/cache.h"
#include "core/script/conversation.h"
#include "core/script/run.h"
#include "core/world/actor.h"
#include "core/world/camera.h"
#include "core/world/scene.h"
#include "core/world/snapshot.h"

static const struct requests NO_REQUESTS = {.acted_on = NONE, .go = NONE};

bool world_fail(koma_world *world, koma_status status, uint32_t line, const char *format, ...)
{
    if (world_stopped(world))
        return false;
    va_list arguments;
    va_start(arguments, format);
    error_set_v(&world->error, status, (struct place){world->map->name, line, 0}, format,
                arguments);
    va_end(arguments);
    return false;
}

static bool within(int32_t x, int32_t y, int32_t least)
{
    return x >= least && y >= least && x <= KOMA_VIEW_MAX && y <= KOMA_VIEW_MAX;
}

static bool populate(koma_world *world)
{
    const koma_map *map = world->map;
    struct progress *progress = &world->state.progress;
    if (!ARRAY_RESIZE(&world->state.actors, map->placements.count) ||
        !ARRAY_RESIZE(&progress->vars, map->vars.count) ||
        !ARRAY_RESIZE(&progress->own_vars, own_var_values(map, map->placements.count)))
        return false;
    progress->random = random_stream(world->state.seed, NONE);
    for (uint32_t i = 0; i < map->vars.count; i++)
        progress->vars.at[i] = map->vars.at[i].initial;
    for (uint32_t id = 0; id < map->placements.count; id++) {
        *world_actor(world, id) = actor_as_placed(world, id);
        actor_initial_vars(map, world_traits(world, id), world_own_vars(world, id));
    }
    const struct placement *start = &map->scenes.at[0].player;
    scene_enter(world, 0, start->at, start->dir);
    return world->error.status != KOMA_NO_MEMORY;
}

koma_world *koma_world_create(const koma_map *map, const koma_world_def *def)
{
    const koma_world_def given = def ? *def : (koma_world_def){0};
    koma_world *world =
        within(given.view_width, given.view_height, 0) ? calloc(1, sizeof *world) : NULL;
    if (!world)
        return NULL;
    world->map = map;
    world->requests = NO_REQUESTS;
    world->state.seed = given.seed;
    world->state.on_title = map->title != 0;
    world->state.view = (koma_vec){given.view_width ? given.view_width : DEFAULT_VIEW_WIDTH,
                                   given.view_height ? given.view_height : DEFAULT_VIEW_HEIGHT};
    world->physics = physics_create();
    world->occupancy = calloc(1, sizeof *world->occupancy);
    if (!world->physics || !world->occupancy || !populate(world)) {
        koma_world_destroy(world);
        return NULL;
    }
    return world;
}

void koma_world_destroy(koma_world *world)
{
    if (!world)
        return;
    state_free(&world->state);
    ARRAY_FREE(&world->cast);
    ARRAY_FREE(&world->changed);
    ARRAY_FREE(&world->edited_tiles);
    physics_destroy(world->physics);
    occupancy_destroy(world->occupancy);
    way_finder_destroy(world->way_finder);
    script_cache_destroy(world->script_cache);
    free(world);
}

static bool is_valid(koma_input input)
{
    switch (input.kind) {
    case KOMA_INPUT_PRESS:
    case KOMA_INPUT_RELEASE:
        return (uint32_t)input.button < BUTTON_COUNT && within(input.x, input.y, -KOMA_VIEW_MAX);
    case KOMA_INPUT_POINT:
        return within(input.x, input.y, -KOMA_VIEW_MAX);
    case KOMA_INPUT_VIEW:
        return within(input.x, input.y, 1);
    case KOMA_INPUT_CHOOSE:
        return input.choice >= 1 && input.choice <= KOMA_CHOICE_MAX;
    case KOMA_INPUT_SHARE:
        return (uint32_t)input.button < DIRECTION_COUNT && input.x >= 1 && input.x <= FULL_SHARE;
    case KOMA_INPUT_RESTART:
    case KOMA_INPUT_SKIP:
        return true;
    }
    return false;
}

koma_status koma_world_input(koma_world *world, koma_input input)
{
    if (!is_valid(input))
        return KOMA_BAD_ARGUMENT;
    if (input.kind == KOMA_INPUT_VIEW) {
        world->state.view = (koma_vec){input.x, input.y};
        camera_snap(world);
    }
    input_add(&world->state.input, input);
    return KOMA_OK;
}

/* False if the world has stopped, which may have left the movers and walls unlisted. */
static bool prepare_walls(koma_world *world)
{
    physics_prepare(world);
    return !world_stopped(world);
}

static void play_tick(koma_world *world)
{
    world->requests.input_taken = conversation_advance(world);
    rescue_buried(world);
    pilot_advance(world);
    if (!prepare_walls(world))
        return;
    movers_steer(world);
    if (!prepare_walls(world))
        return;
    physics_step(world);
    pilot_act(world);
    if (world_stopped(world))
        return;
    scripts_run(world);
    actors_settle(world);
    rescue_buried(world);
    camera_follow(world);
}

/* On the title screen and after `finish`: nothing moves, but the caller may spawn and remove. */
static void idle_tick(koma_world *world)
{
    struct state *state = &world->state;
    if (input_pressed(&state->input, KOMA_ACTION) || input_pressed(&state->input, KOMA_POINTER))
        state->on_title = false;
    if (state->progress.finished)
        state->progress.contacts.count = 0;
    actors_settle(world);
}

koma_status koma_world_step(koma_world *world)
{
    struct state *state = &world->state;
    const struct input *input = &state->input;
    if (state->tick == PLAY_MAX_TICKS)
        world_fail(world, KOMA_OVER_LIMIT, 0, "the game has reached its limit of %d ticks",
                   PLAY_MAX_TICKS);
    if (world_stopped(world))
        return world->error.status;

    state->tick++;
    world->physics->work = 0;
    input_begin_tick(&state->input);
    state->pointer_used |= input_pressed(input, KOMA_POINTER) || input->choice;
    state->progress.pilot.dashing ^= input_pressed(input, KOMA_DASH);

    if (input->restart && !state->on_title)
        world->requests.restart = true;
    else if (state->on_title || state->progress.finished)
        idle_tick(world);
    else
        play_tick(world);

    if (!world_stopped(world))
        scene_obey_requests(world);
    world->requests = NO_REQUESTS;
    return world->error.status;
}
