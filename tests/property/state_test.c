/* A world is a pure function of its map, its seed and its input. */
#include "core/replay/runner.h"
#include "core/world/world.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/scenes.h"

static bool touches_agree(const koma_world *a, const koma_world *b)
{
    uint32_t cursors[2] = {0, 0};
    koma_touch touches[2];
    while (koma_world_next_touch(a, &cursors[0], &touches[0]))
        if (!koma_world_next_touch(b, &cursors[1], &touches[1]) ||
            touches[0].phase != touches[1].phase || touches[0].self.id != touches[1].self.id ||
            touches[0].other.id != touches[1].other.id ||
            !vec_equal(touches[0].normal, touches[1].normal))
            return false;
    return !koma_world_next_touch(b, &cursors[1], &touches[1]);
}

/* The hash leaves out the camera and the touches. */
static bool worlds_agree(const koma_world *a, const koma_world *b)
{
    return koma_world_hash(a) == koma_world_hash(b) &&
           vec_equal(koma_world_camera(a), koma_world_camera(b)) && touches_agree(a, b);
}

/* Into a new world or one that has gone astray, so that nothing left over can stand in for what the
 * snapshot lacks. */
static koma_world *restored(koma_world *twin, const koma_world *world, bool fresh)
{
    if (fresh) {
        koma_world_destroy(twin);
        twin = koma_world_create(world->sim.map, &(koma_world_def){.seed = 99});
    }
    for (koma_button button = KOMA_LEFT; button <= KOMA_POINTER; button++) {
        koma_world_input(twin, (koma_input){.kind = KOMA_INPUT_PRESS, .button = button});
        koma_world_step(twin);
    }
    koma_snapshot *snapshot = koma_snapshot_create(world);
    koma_snapshot_restore(snapshot, twin);
    koma_snapshot_destroy(snapshot);
    return twin;
}

enum {
    RESTORE_TICKS = 13
};

PROPERTY(restoring_a_snapshot_gives_the_same_future, .scene = scripted_scene, .runs = 200)
{
    const koma_world *world = trial->world;
    const struct restartable_state *progress = &world->sim.state.restartable;
    koma_world *twin = restored(NULL, world, true);
    bool same = true;
    while (same && trial_step(trial)) {
        tape_feed(trial->tape, trial->given.first, twin);
        koma_world_step(twin);
        same = worlds_agree(world, twin);
        const uint32_t tick = koma_world_tick(world);
        if (tick % RESTORE_TICKS != 0)
            continue;
        twin = restored(twin, world, tick % 2);
        cover(world_player(world)->window.open, "a window is open");
        cover(progress->walk_orders.count > 0, "an actor is on its way somewhere");
        cover(progress->tile_edits.count > 0, "a tile has been changed");
        cover(world->sim.changed.count > 0, "an actor has just been removed");
        cover(world_player(world)->input.held != 0, "a button is held");
    }
    koma_world_destroy(twin);
    return same ||
           trial_fail(trial, NONE, "a world restored at tick %u has gone another way",
                      (unsigned)(koma_world_tick(world) - 1) / RESTORE_TICKS * RESTORE_TICKS);
}

static void movers_among_tiles(struct sketch *sketch)
{
    vary_body(sketch, add_room(sketch, 4, 10, any_player_model(sketch)));
    add_walls(sketch);
    for (int32_t left = roll(sketch, 0, 4); left > 0; left--)
        add_mover(sketch, any_model(sketch));
}

/* A wanderer that draws random numbers, and a wall out of everyone's way. The core has a quicker
 * way to slide in a scene with no solid shapes, so the wall holds that to the full one's result. */
static koma_map *load_with_bystanders(const struct sketch *original)
{
    struct sketch sketch = *original;
    add_mover(&sketch, KOMA_WANDER)->solid = false;
    struct figure *wall = add_fence(&sketch);
    *wall = (struct figure){.at = wall->at,
                            .shape = KOMA_SHAPE_SEGMENT,
                            .solid = true,
                            .points = {{-4000, 0}, {-4000, 32}},
                            .point_count = 2};
    return sketch_load(&sketch, NULL);
}

PROPERTY(a_bystander_changes_no_path, .scene = movers_among_tiles, .runs = 300)
{
    koma_map *map = load_with_bystanders(sketch);
    struct trial watched = {.unchecked = true};
    trial_start(&watched, map, trial->tape);
    while (trial_step(trial) && trial_step(&watched)) {
        cover(touched_wall(trial, FIRST_PLAYER), "the player meets a wall");
        cover(sketch->figure_count > 1 && sketch->figures[1].model == KOMA_WANDER,
              "another wanders");
        for (uint32_t id = 0; id < sketch->figure_count; id++)
            if (!vec_equal(sim_actor(&trial->world->sim, id)->at,
                           sim_actor(&watched.world->sim, id)->at))
                trial_fail(trial, id, "is at (%g, %g) when there are bystanders",
                           place_of(&watched, id).x, place_of(&watched, id).y);
    }
    trial_free(&watched);
    koma_map_destroy(map);
    return !fault_found(&trial->fault);
}

/* Reads a recording, with its own copy of the map, and runs it. */
static bool replays_to(const struct buffer *text, const koma_world *world, koma_error *error)
{
    struct replay replay;
    struct runner runner = {0};
    koma_map *map = replay_parse(&replay, text->bytes.at, text->bytes.count, "recording", error)
                        ? replay_open_map(&replay, NULL, error)
                        : NULL;
    const bool ran = map && runner_init(&runner, &replay, map) && runner_run_to(&runner, NONE);
    const bool same = ran && worlds_agree(world, runner.world);
    if (map && !ran)
        *error = runner.error;
    runner_free(&runner);
    koma_map_destroy(map);
    replay_free(&replay);
    return same;
}

PROPERTY(a_recording_replays_to_the_same_hash, .scene = scripted_scene, .runs = 200)
{
    struct recorder recorder = {0};
    recorder_begin(&recorder, &(struct replay){.seed = trial->tape->seed}, trial->world);
    while (trial_step(trial)) {
        for (uint32_t i = 0; i < trial->given.count; i++) {
            const koma_input input = trial->tape->cues.at[trial->given.first + i].input;
            recorder_input(&recorder, input);
            cover(input.kind == KOMA_INPUT_POINT, "the pointer moves");
            cover(input.kind == KOMA_INPUT_VIEW, "the view is resized");
            cover(input.kind == KOMA_INPUT_CHOOSE, "a choice is made");
            cover(input.kind == KOMA_INPUT_RESTART, "the scene restarts");
        }
        recorder_stepped(&recorder, trial->world);
    }
    recorder_end(&recorder, trial->world);

    koma_error error = {.message = "it ends in another state"};
    const bool same =
        fault_found(&trial->fault) || replays_to(&recorder.text, trial->world, &error);
    buffer_free(&recorder.text);
    return same || trial_fail(trial, NONE, "its recording does not replay: %s", error.message);
}
