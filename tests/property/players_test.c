/* The rules of movement hold for each of several players, whatever its seat. */
#include "tests/property/oracle.h"
#include "tests/property/property.h"
#include "tests/property/rooms.h"

enum {
    SEATS = 4
};

/* The harness holds every player to the invariants, while they come, push each other and go. */
static void crowd_is_sound(koma_trial *trial)
{
    const koma_world *world = koma_trial_world(trial);
    while (koma_trial_step(trial)) {
        koma_trial_cover(trial, touched_actor(trial, 1, 2), "two guests touch");
        koma_trial_cover(trial, touched_wall(trial, SEATS - 1), "the last seat meets a wall");
        koma_trial_cover(trial, !koma_world_seat(world, 1).taken, "the first player has gone");
    }
}

PROPERTY(a_crowd_keeps_to_the_invariants, .generate = busy_room, .declarations = "players 4",
         .runs = 300)
{
    crowd_is_sound(trial);
}

PROPERTY(a_crowd_keeps_to_them_among_scripts, .generate = scripted_room,
         .declarations = "players 4", .runs = 300)
{
    crowd_is_sound(trial);
}

PROPERTY(a_crowd_keeps_to_them_in_side_views_and_across_edges, .generate = wrapping_room,
         .declarations = "players 4", .runs = 300)
{
    crowd_is_sound(trial);
}

static void open_room(koma_room *room, void *context)
{
    (void)context;
    koma_room_open(room, 20, 40, KOMA_WALK)->settings = "ignore=player";
}

PROPERTY(each_walker_obeys_its_own_keys_alone, .generate = open_room, .declarations = "players 4",
         .gestures = KOMA_GESTURES_DIRECTIONS | KOMA_GESTURE_PLAYERS, .runs = 200)
{
    struct keys keys[SEATS] = {0};
    uint32_t comings[SEATS] = {0};
    while (koma_trial_step(trial)) {
        uint32_t walkers = 0;
        for (uint32_t id = 0; id < SEATS; id++) {
            koma_trial_select(trial, id + 1);
            const koma_change change = change_of(trial, id);
            comings[id] += change.exists && !change.existed;
            if (!change.existed)
                keys[id] = (struct keys){0};
            keys_follow(&keys[id], trial);
            const koma_vec moved = moved_by(trial, id);
            if (!change.existed || !change.exists || touched_wall(trial, id))
                continue;
            walkers += !vec_is_zero(moved);
            koma_trial_cover(trial, comings[id] > 1, "a seat has been taken twice");
            if (sign32(moved.x) != keys[id].x || sign32(moved.y) != keys[id].y)
                koma_trial_fail(trial, koma_room_handle(id), "has not gone toward (%d, %d)",
                                keys[id].x, keys[id].y);
        }
        koma_trial_cover(trial, walkers > 2, "three walk at once");
    }
}

/* A new world in which one player is alone in that seat. */
static koma_world *alone_in_seat(const koma_map *map, uint32_t seat)
{
    koma_world *world = koma_world_create(map, NULL);
    /* By its name, or after a restart it would wait a tick for the first seat's last holder. */
    koma_world_join(world, 1, "Ann");
    koma_world_quit(world, 1);
    koma_world_step(world);
    koma_world_join(world, seat, "Ann");
    koma_world_select(world, seat);
    return world;
}

static koma_actor after_step(koma_world *world, const koma_trial *trial)
{
    for (uint32_t i = 0; koma_trial_input(trial, i); i++)
        koma_world_input(world, *koma_trial_input(trial, i));
    koma_world_step(world);
    koma_actor player = {0};
    koma_actor_get(world, koma_world_player(world), &player);
    return player;
}

static void any_busy_room(koma_room *room, void *context)
{
    (one_in(room, 2) ? busy_room : wrapping_room)(room, context);
}

PROPERTY(a_players_motion_does_not_depend_on_its_seat, .generate = any_busy_room,
         .declarations = "players 64", .gestures = KOMA_GESTURES_ALL & ~KOMA_GESTURE_PLAYERS,
         .runs = 300)
{
    const koma_map *map = koma_world_describe(koma_trial_world(trial)).map;
    koma_world *first = alone_in_seat(map, 1);
    koma_world *other = alone_in_seat(map, room->columns % 2 ? 2 : 64);
    while (koma_trial_step(trial)) {
        const koma_actor want = after_step(first, trial);
        const koma_actor got = after_step(other, trial);
        koma_trial_cover(trial, !vec_is_zero(want.velocity), "it moves");
        if (!vec_equal(got.at, want.at) || !vec_equal(got.velocity, want.velocity) ||
            got.dir != want.dir || !vec_equal(koma_world_camera(other), koma_world_camera(first)))
            koma_trial_fail(trial, NOBODY, "is at (%g, %g), and in the first seat at (%g, %g)",
                            units(got.at.x), units(got.at.y), units(want.at.x), units(want.at.y));
    }
    koma_world_destroy(first);
    koma_world_destroy(other);
}
