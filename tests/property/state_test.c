/* A world is a pure function of its map, its seed and its input. */
#include "core/koma_replay.h"
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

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
        twin = koma_world_create(koma_world_describe(world).map, &(koma_world_def){.seed = 99});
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

static bool has_changed_tile(const koma_world *world, const koma_room *room)
{
    for (int32_t row = 0; row < room->rows && koma_world_describe(world).scene == 0; row++)
        for (int32_t column = 0; column < room->columns; column++)
            if (koma_world_solid(world, column, row) != koma_room_is_wall(room, column, row))
                return true;
    return false;
}

static bool has_just_lost_an_actor(const koma_trial *trial, const koma_room *room)
{
    for (uint32_t id = 0; id < room->actor_count; id++)
        if (change_of(trial, id).existed && !change_of(trial, id).exists)
            return true;
    return false;
}

PROPERTY(restoring_a_snapshot_gives_the_same_future, .generate = scripted_room, .runs = 200)
{
    const koma_world *world = koma_trial_world(trial);
    koma_world *twin = restored(NULL, world, true);
    while (koma_trial_step(trial)) {
        for (uint32_t i = 0; koma_trial_input(trial, i); i++)
            koma_world_input(twin, *koma_trial_input(trial, i));
        koma_world_step(twin);
        const uint32_t tick = koma_world_tick(world);
        if (!worlds_agree(world, twin))
            koma_trial_fail(trial, NOBODY, "a world restored at tick %u has gone another way",
                            (unsigned)(tick - 1) / RESTORE_TICKS * RESTORE_TICKS);
        if (tick % RESTORE_TICKS != 0)
            continue;
        twin = restored(twin, world, tick % 2);
        const koma_controls controls = koma_world_controls(world);
        koma_trial_cover(trial, controls.window != KOMA_WINDOW_CLOSED, "a window is open");
        koma_trial_cover(trial, controls.walking, "an actor is on its way somewhere");
        koma_trial_cover(trial, has_changed_tile(world, room), "a tile has been changed");
        koma_trial_cover(trial, has_just_lost_an_actor(trial, room),
                         "an actor has just been removed");
        koma_trial_cover(trial, controls.held != 0, "a button is held");
    }
    koma_world_destroy(twin);
}

static void movers_among_tiles(koma_room *room, void *context)
{
    (void)context;
    koma_room_vary(room, koma_room_open(room, 4, 10, any_player_model(room)), KOMA_VARY_BODY);
    koma_room_add_walls(room);
    for (int32_t left = koma_room_random(room, 0, 4); left > 0; left--)
        koma_room_add_mover(room, any_model(room));
}

/* A wanderer that draws random numbers, and a wall out of everyone's way. The core has a quicker
 * way to slide in a scene with no solid shapes, so the wall holds that to the full one's result. */
static koma_trial *with_bystanders(koma_trial *trial)
{
    koma_room room = *koma_trial_room(trial);
    koma_room_add_mover(&room, KOMA_WANDER)->solid = false;
    koma_room_actor *wall = koma_room_add_fixture(&room);
    *wall = (koma_room_actor){.at = wall->at,
                              .shape = KOMA_SHAPE_SEGMENT,
                              .solid = true,
                              .points = {{-4000 * KOMA_UNIT, 0}, {-4000 * KOMA_UNIT, KOMA_TILE}},
                              .point_count = 2};
    return koma_trial_twin(trial, &room, NULL, NULL);
}

PROPERTY(a_bystander_changes_no_path, .generate = movers_among_tiles, .runs = 300)
{
    koma_trial *watched = with_bystanders(trial);
    if (!watched)
        koma_trial_fail(trial, NOBODY, "the room with bystanders does not load");
    while (koma_trial_step(trial) && koma_trial_step(watched)) {
        koma_trial_cover(trial, touched_wall(trial, PLAYER), "the player meets a wall");
        koma_trial_cover(trial, room->actor_count > 1 && room->actors[1].model == KOMA_WANDER,
                         "another wanders");
        for (uint32_t id = 0; id < room->actor_count; id++)
            if (!vec_equal(actor_now(trial, id).at, actor_now(watched, id).at))
                koma_trial_fail(trial, koma_room_handle(id),
                                "is at (%g, %g) when there are bystanders", place_of(watched, id).x,
                                place_of(watched, id).y);
    }
}

/* Reads a recording, with its own copy of the map, and runs it. */
static bool replays_to(koma_recording recording, const koma_world *world, koma_error *error)
{
    koma_replay *replay = koma_replay_parse(recording.text, recording.size, "recording", error);
    koma_map *map = replay ? koma_replay_open_map(replay, NULL, error) : NULL;
    koma_runner *runner = map ? koma_runner_create(replay, map, NULL, error) : NULL;
    const bool same = runner && koma_runner_seek(runner, KOMA_TICKS_MAX, error) == KOMA_OK &&
                      worlds_agree(world, koma_runner_world(runner));
    koma_runner_destroy(runner);
    koma_map_destroy(map);
    koma_replay_destroy(replay);
    return same;
}

PROPERTY(a_recording_replays_to_the_same_hash, .generate = scripted_room, .runs = 200)
{
    const koma_world *world = koma_trial_world(trial);
    const koma_world_info info = koma_world_describe(world);
    koma_recorder *recorder =
        koma_recorder_create(info.map, &(koma_recorder_def){.seed = info.seed}, NULL);
    while (koma_trial_step(trial)) {
        for (uint32_t i = 0; koma_trial_input(trial, i); i++) {
            const koma_input input = *koma_trial_input(trial, i);
            koma_recorder_input(recorder, input);
            koma_trial_cover(trial, input.kind == KOMA_INPUT_POINT, "the pointer moves");
            koma_trial_cover(trial, input.kind == KOMA_INPUT_VIEW, "the view is resized");
            koma_trial_cover(trial, input.kind == KOMA_INPUT_CHOOSE, "a choice is made");
            koma_trial_cover(trial, input.kind == KOMA_INPUT_RESTART, "the scene restarts");
            koma_trial_cover(trial, input.kind == KOMA_INPUT_STRENGTH, "a direction is weakened");
            koma_trial_cover(trial, input.kind == KOMA_INPUT_SKIP, "a page is skipped");
        }
        koma_recorder_step(recorder);
    }
    koma_recorder_end(recorder);

    /* A run that has failed already keeps that failure. */
    koma_error error = {.message = "it ends in another state"};
    if (!replays_to(koma_recorder_text(recorder), world, &error))
        koma_trial_fail(trial, NOBODY, "its recording does not replay: %s", error.message);
    koma_recorder_destroy(recorder);
}
