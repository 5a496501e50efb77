/* Scenes, handles and snapshots, through koma.h alone. */
#include <string.h>

#include "core/world/world.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char TWO_SCENES[] =
    "koma-map 1\ntile .\ntile # solid\nvar coins 0\nkind moth circle=2 move=wander solid\n"
    "scene yard\n|......\n|......\nplayer at=0,0 move=accel\nmarker back at=3,0\n"
    "actor coin at=1,0 circle=4\non touch\nset coins += 1\nremove self\nset tile(0,1) = "
    "\"#\"\nend\n"
    "actor cat at=5,1 circle=1 move=heading dir=180 speed=0.125\n"
    "actor door at=3,0\non touch\ngo cave.mouth\nend\n"
    "scene cave\n|......\nplayer at=0,0\nmarker mouth at=1,0\n"
    "actor way_out at=1,0\non touch\ngo yard.back\nend\n"
    "actor gem at=3,0\non touch\nset coins += 10\nremove self\nend\n";

static void hold_until_scene(koma_world *world, koma_button button, const char *scene)
{
    press(world, button);
    for (int32_t tick = 0; tick < 200 && strcmp(koma_world_scene(world), scene) != 0; tick++)
        run(world, 1);
    release(world, button);
    ck_assert_str_eq(koma_world_scene(world), scene);
}

static koma_world *world_in_cave(void)
{
    koma_world *world = world_from(TWO_SCENES);
    hold_until_scene(world, KOMA_RIGHT, "cave");
    return world;
}

static void hold(koma_world *world, koma_button button, int32_t ticks)
{
    press(world, button);
    run(world, ticks);
    release(world, button);
}

TEST(arriving_clears_velocity_and_fires_no_touch)
{
    koma_world *world = world_in_cave();
    assert_vec(player_of(world).velocity, 0, 0);
    run(world, 30);
    ck_assert_str_eq(koma_world_scene(world), "cave");
    assert_vec(player_of(world).at, 48, 16);
}

TEST(a_scene_that_is_left_stands_still_and_keeps_what_happened)
{
    koma_world *world = world_in_cave();
    const uint32_t ticks_in_yard = koma_world_tick(world);
    hold(world, KOMA_RIGHT, 15);
    hold_until_scene(world, KOMA_LEFT, "yard");
    ck_assert_uint_eq(koma_world_find(world, "coin").generation, 0);
    ck_assert_int_eq(koma_world_tile(world, 0, 1), '#');
    assert_vec(actor_named(world, "cat").at, 176 - ticks_in_yard / 8.0, 48);
}

TEST(restart_takes_the_scene_and_the_variables_back_to_the_entry)
{
    koma_world *world = world_in_cave();
    koma_handle moth;
    koma_actor actor;
    koma_actor_spawn(world, "moth", (koma_vec){UNITS(180), UNITS(16)}, &moth);
    hold(world, KOMA_RIGHT, 40);
    ck_assert_int_eq(var_named(world, "coins"), 11);
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 1);
    ck_assert_int_eq(var_named(world, "coins"), 1);
    assert_vec(player_of(world).at, 48, 16);
    assert_vec(actor_named(world, "gem").at, 112, 16);
    ck_assert_int_eq(koma_actor_get(world, moth, &actor), KOMA_BAD_ARGUMENT);
}

TEST_EACH(nothing_moves_on_the_title_screen_until_action_or_the_pointer, 2)
{
    koma_world *world =
        world_from("koma-map 1\ntitle \"T\"\ntile .\nscene s\n|....\nplayer at=0,0\n");
    press(world, KOMA_RIGHT);
    run(world, 10);
    tap(world, _i ? KOMA_POINTER : KOMA_ACTION);
    run(world, 11);
    assert_vec(player_of(world).at, 36, 16);
}

TEST(the_players_touches_wait_for_the_window_to_close)
{
    koma_world *world = world_in_room(
        9, 3,
        "var hits 0\nplayer at=3,1\non start\nsay \"Hi\"\nend\n"
        "actor wasp at=1,1 circle=2 move=heading dir=0\non touch\nset hits += 1\nend");
    run(world, 60);
    ck_assert_int_eq(var_named(world, "hits"), 0);
    tap(world, KOMA_ACTION);
    run(world, 30);
    ck_assert_int_eq(var_named(world, "hits"), 1);
}

TEST(spawning_and_removal_wait_for_the_step_and_a_stale_handle_stays_stale)
{
    koma_world *world = world_from(TWO_SCENES);
    const koma_vec min = {UNITS(60), UNITS(40)};
    const koma_vec max = {UNITS(100), UNITS(60)};
    koma_handle first;
    koma_handle second;
    koma_actor actor;
    ck_assert_int_eq(koma_actor_spawn(world, "moth", (koma_vec){UNITS(80), UNITS(48)}, &first),
                     KOMA_OK);
    ck_assert_uint_eq(koma_world_query(world, min, max, NULL, 0), 0);
    run(world, 1);
    ck_assert_uint_eq(koma_world_query(world, min, max, &second, 1), 1);
    ck_assert_uint_eq(second.id, first.id);

    ck_assert_int_eq(koma_actor_remove(world, first), KOMA_OK);
    ck_assert_int_eq(koma_actor_get(world, first, &actor), KOMA_OK);
    ck_assert_str_eq(actor.kind, "moth");
    run(world, 3);
    koma_actor_spawn(world, "moth", min, &second);
    ck_assert_uint_eq(second.id, first.id);
    ck_assert_int_eq(koma_actor_get(world, first, &actor), KOMA_BAD_ARGUMENT);
}

TEST(a_query_of_everywhere_finds_every_actor)
{
    const koma_vec min = {INT32_MIN, INT32_MIN};
    const koma_vec max = {INT32_MAX, INT32_MAX};
    ck_assert_uint_eq(koma_world_query(world_from(TWO_SCENES), min, max, NULL, 0), 4);
}

TEST(a_snapshot_restores_across_a_change_of_scene_and_only_to_its_own_map)
{
    koma_world *world = world_from(TWO_SCENES);
    hold(world, KOMA_RIGHT, 15);
    koma_snapshot *snapshot = koma_snapshot_create(world);
    hold_until_scene(world, KOMA_RIGHT, "cave");
    const uint64_t hash = koma_world_hash(world);

    ck_assert_int_eq(koma_snapshot_restore(snapshot, world), KOMA_OK);
    ck_assert_int_eq(koma_world_tile(world, 0, 1), '#');
    ck_assert_uint_ne(koma_world_hash(world), hash);
    hold_until_scene(world, KOMA_RIGHT, "cave");
    ck_assert_uint_eq(koma_world_hash(world), hash);
    ck_assert_int_eq(koma_snapshot_restore(snapshot, world_from(TWO_SCENES)), KOMA_BAD_ARGUMENT);
    koma_snapshot_destroy(snapshot);
}

TEST(bad_arguments_are_refused)
{
    koma_world *world = world_from(TWO_SCENES);
    const koma_input bad[] = {{.kind = KOMA_INPUT_VIEW},
                              {.kind = KOMA_INPUT_POINT, .x = INT32_MAX},
                              {.kind = KOMA_INPUT_PRESS, .button = (koma_button)7},
                              {.kind = KOMA_INPUT_CHOOSE}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        ck_assert_int_eq(koma_world_input(world, bad[i]), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_actor_spawn(world, "dragon", (koma_vec){0, 0}, NULL), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_actor_remove(world, koma_world_player(world)), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_actor_remove(world, (koma_handle){1, 0}), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_world_tile(world, -1, 0), '\0');
}

TEST(the_player_cannot_be_hidden)
{
    koma_world *world = world_from(TWO_SCENES);
    koma_actor player = player_of(world);
    player.hidden = true;
    ck_assert_int_eq(koma_actor_set(world, koma_world_player(world), &player), KOMA_BAD_ARGUMENT);
}

TEST_EACH(setting_an_actor_as_it_was_got_changes_nothing, 2)
{
    static const char *const ROOMS[] = {
        "player at=1,1\nactor it at=5,1 move=wander\non start\nwalk self to 6,2\nend",
        "player at=1,1 move=grid\nactor it at=2,1 move=accel solid pushable",
    };
    koma_world *world = world_in_room(9, 3, ROOMS[_i]);
    koma_world *untouched = world_in_room(9, 3, ROOMS[_i]);
    tap(world, KOMA_RIGHT);
    tap(untouched, KOMA_RIGHT);
    for (int32_t tick = 0; tick < 40; tick++) {
        run(world, 1);
        run(untouched, 1);
        const koma_actor actor = actor_named(world, "it");
        ck_assert_int_eq(koma_actor_set(world, koma_world_find(world, "it"), &actor), KOMA_OK);
        ck_assert_uint_eq(koma_world_hash(world), koma_world_hash(untouched));
    }
}

TEST(a_world_that_has_stopped_refuses_every_change_to_its_actors)
{
    koma_world *world =
        world_in_room(9, 3, "kind moth\nplayer at=1,1\nactor cat at=5,1\non start\nassert 0\nend");
    ck_assert_int_eq(koma_world_step(world), KOMA_ASSERTION_FAILED);
    const uint64_t hash = koma_world_hash(world);
    const koma_handle handle = koma_world_find(world, "cat");
    koma_actor cat = actor_named(world, "cat");
    cat.at.x = 0;
    ck_assert_int_eq(koma_actor_spawn(world, "moth", cat.at, NULL), KOMA_ASSERTION_FAILED);
    ck_assert_int_eq(koma_actor_set(world, handle, &cat), KOMA_ASSERTION_FAILED);
    ck_assert_int_eq(koma_actor_remove(world, handle), KOMA_ASSERTION_FAILED);
    ck_assert_uint_eq(koma_world_hash(world), hash);
}

TEST(the_walk_of_an_actor_that_is_spawned_hidden_takes_just_a_tick)
{
    koma_world *world = world_in_room(9, 3,
                                      "var done 0\nkind ghost hidden\nplayer at=1,1\non start\n"
                                      "spawn ghost\nwalk spawned to 5,1\nset done = 1\nend");
    run(world, 2);
    ck_assert_int_eq(var_named(world, "done"), 1);
}

TEST_EACH(spawning_and_removal_do_not_wait_for_the_game_to_run, 2)
{
    koma_world *world =
        world_from("koma-map 1\ntitle \"T\"\ntile .\nkind moth\nscene s\n|....\nplayer at=0,0\n"
                   "on start\nfinish\nend\nactor cat at=2,0\n");
    if (_i)
        tap(world, KOMA_ACTION);
    run(world, 2);
    ck_assert_int_eq(koma_world_finished(world), _i);
    const koma_vec at = {UNITS(112), UNITS(16)};
    ck_assert_int_eq(koma_actor_spawn(world, "moth", at, NULL), KOMA_OK);
    ck_assert_int_eq(koma_actor_remove(world, koma_world_find(world, "cat")), KOMA_OK);
    run(world, 1);
    ck_assert_uint_eq(koma_world_query(world, at, at, NULL, 0), 1);
    ck_assert_uint_eq(koma_world_find(world, "cat").generation, 0);
}

TEST(a_restart_undoes_an_ending_that_came_with_a_change_of_scene)
{
    koma_world *world = world_in_room(2, 1,
                                      "player at=0,0\non press action\ngo b\nfinish\nend\n"
                                      "scene b\n|..\nplayer at=1,0\n");
    tap(world, KOMA_ACTION);
    run(world, 2);
    ck_assert(koma_world_finished(world));
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 2);
    ck_assert(!koma_world_finished(world));
    ck_assert_str_eq(koma_world_scene(world), "room");
}
