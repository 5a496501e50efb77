/* Making a world, giving it input, and its snapshots. */
#include "core/world/world.h"

#include "core/message/window.h"
#include "core/move/camera.h"
#include "core/state/copy.h"
#include "core/state/rules_changes.h"
#include "core/world/rules.h"
#include "core/world/travel.h"

static bool start(koma_world *world, const koma_map *map, uint64_t seed, koma_vec view)
{
    world->physics.sim = &world->sim;
    world->steering = (struct steering){
        .physics = &world->physics, .run_own_model = rules_run_model, .context = world};
    world->queries = query_index_create();
    if (!world->queries || !sim_init(&world->sim, map, seed, view) ||
        !scripts_init(&world->scripts, &world->sim))
        return false;
    const struct placement *player = &map->scenes.at[0].player;
    travel_enter(world, 0, player->at, player->dir);
    return world->sim.error.status != KOMA_NO_MEMORY;
}

koma_world *world_create(const koma_map *map, const koma_world_def *def, uint32_t rules_version)
{
    assert(rules_are_known(rules_version));
    const koma_world_def given = def ? *def : (koma_world_def){0};
    const koma_input view = {.kind = KOMA_INPUT_VIEW,
                             .x = given.view_width ? given.view_width : DEFAULT_VIEW_WIDTH,
                             .y = given.view_height ? given.view_height : DEFAULT_VIEW_HEIGHT};
    koma_world *world = input_is_valid(view) ? calloc(1, sizeof *world) : NULL;
    if (world)
        world->sim.state.rules_version = rules_version;
    if (world && start(world, map, given.seed, (koma_vec){view.x, view.y}))
        return world;
    koma_world_destroy(world);
    return NULL;
}

koma_world *koma_world_create(const koma_map *map, const koma_world_def *def)
{
    return world_create(map, def, KOMA_RULES_VERSION);
}

void koma_world_destroy(koma_world *world)
{
    if (!world)
        return;
    assert(world->caller == CALLER_OUTSIDE);
    sim_free(&world->sim);
    physics_free(&world->physics);
    steering_free(&world->steering);
    scripts_free(&world->scripts);
    query_index_destroy(world->queries);
    ARRAY_FREE(&world->window_texts.message);
    ARRAY_FREE(&world->window_texts.question);
    ARRAY_FREE(&world->status_text);
    free(world);
}

static void refresh_systems(koma_world *world)
{
    physics_refresh(&world->physics);
    query_index_forget(world->queries);
}

void world_refresh(koma_world *world)
{
    sim_refresh(&world->sim);
    refresh_systems(world);
}

void world_enter_scene(koma_world *world)
{
    sim_enter_scene(&world->sim);
    refresh_systems(world);
}

koma_status world_admit_change(const koma_world *world)
{
    return world->caller == CALLER_MODEL ? KOMA_BAD_ARGUMENT : world->sim.error.status;
}

koma_status koma_world_input(koma_world *world, koma_input input)
{
    struct player *player = world_player(world);
    if (world->caller != CALLER_OUTSIDE || !player->present || !input_is_valid(input) ||
        ((input.kind == KOMA_INPUT_PRESS || input.kind == KOMA_INPUT_RELEASE) &&
         (uint32_t)input.button >= map_button_count(world->sim.map)))
        return KOMA_BAD_ARGUMENT;
    if (input.kind == KOMA_INPUT_VIEW) {
        player->view = (koma_vec){input.x, input.y};
        camera_snap(&world->sim, player);
    }
    if (!window_take_event(&player->window, input))
        return KOMA_NO_MEMORY;
    if (rules_have(&world->sim, CHANGE_PRESSES_TAKE_TURNS))
        input_add_in_turn(&player->input, input);
    else
        input_add(&player->input, input);
    return KOMA_OK;
}

koma_snapshot *koma_snapshot_create(const koma_world *world)
{
    koma_snapshot *snapshot = world->caller == CALLER_OUTSIDE ? calloc(1, sizeof *snapshot) : NULL;
    if (!snapshot || !state_copy(&snapshot->state, &world->sim.state)) {
        koma_snapshot_destroy(snapshot);
        return NULL;
    }
    snapshot->map = world->sim.map;
    snapshot->error = world->sim.error;
    return snapshot;
}

koma_status koma_snapshot_restore(const koma_snapshot *snapshot, koma_world *world)
{
    if (snapshot->map != world->sim.map || world->caller != CALLER_OUTSIDE)
        return KOMA_BAD_ARGUMENT;
    if (!state_copy(&world->sim.state, &snapshot->state))
        return KOMA_NO_MEMORY;
    world->sim.error = snapshot->error;
    log_clear(&world->scripts.log);
    world_refresh(world);
    return world->sim.error.status == KOMA_NO_MEMORY ? KOMA_NO_MEMORY : KOMA_OK;
}

size_t koma_snapshot_size(const koma_snapshot *snapshot)
{
    return sizeof *snapshot + state_bytes(&snapshot->state);
}

void koma_snapshot_destroy(koma_snapshot *snapshot)
{
    if (snapshot)
        state_free(&snapshot->state);
    free(snapshot);
}
