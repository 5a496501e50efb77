/* Several players in one world. */
#include <stdio.h>

#include "core/base/array.h"
#include "core/base/random.h"
#include "core/koma_replay.h"
#include "tests/support/scratch.h"
#include "tests/support/states.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define GAME                                                                                    \
    "tile .\ntile m tag=mud\ntile ^ tag=spike\nvar crowd\nvar muddy\nvar last none\nvar bell\n" \
    "status \"{player.name} {player.score} {player.bag}\"\nkind spark\non start\nwait 9\n"      \
    "remove self\nend\nplayer\nvar self.score\nvar self.bag []\n"                               \
    "on join\nset crowd += 1\nend\non quit\nset crowd -= 1\nend\n"                              \
    "on press dash\nset self.score += 1\npush self.bag, random(1, 9)\nspawn spark\nend\n"       \
    "on touch mud\nset muddy += 1\nend\non leave mud\nset muddy -= 1\nend\n"                    \
    "on touch spike\nrestart\nend\n"                                                            \
    "scene yard\n|........\n|.....mm.\n|........\n|........\n|.^......\n"                       \
    "on press up\nset last = player\nend\nplayer at=1,1 dir=0\n"                                \
    "actor sage at=2,0 solid reach=64\non action cutscene\nlet who = player.seat\n"             \
    "choose \"Hello, {who}\"\noption \"Ring\"\nset bell += player.seat\noption "                \
    "\"Go\"\ngo hall\n"                                                                         \
    "end\nend\nactor dog at=7,4 move=chase speed=0.5\non start\nwhile 1\nwalk self to 7,3\n"    \
    "wait 30\nend\nend\n"                                                                       \
    "scene hall\n|....\n|....\non every 50\ngo yard\nend\nplayer at=0,0 move=grid\n"

static koma_world *world_of(uint32_t count)
{
    koma_world *world = world_from("koma-map 1\nplayers 4\n" GAME);
    static const char *const NAMES[] = {"", "Ann", "Bo \"B\"", ""};
    for (uint32_t seat = 2; seat <= count; seat++)
        ck_assert_int_eq(koma_world_join(world, seat, NAMES[seat - 1]), KOMA_OK);
    run(world, 20);
    return world;
}

static koma_world *as(koma_world *world, uint32_t seat)
{
    ck_assert_int_eq(koma_world_select(world, seat), KOMA_OK);
    return world;
}

static void put(koma_world *world, uint32_t seat, int32_t column, int32_t row)
{
    koma_actor actor = player_of(as(world, seat));
    actor.at = (koma_vec){column * KOMA_TILE + KOMA_TILE / 2, row * KOMA_TILE + KOMA_TILE / 2};
    actor.dir = column > 2 ? 180 * KOMA_DEGREE : 0;
    koma_actor_set(world, koma_world_player(world), &actor);
    run(world, 2);
}

static void push(koma_world *world, uint32_t seat, koma_button button)
{
    tap(as(world, seat), button);
    run(world, 2);
}

static bool holds(const koma_world *world, const char *condition)
{
    int64_t value = 0;
    ck_assert_int_eq(koma_world_evaluate(world, condition, &value, NULL), KOMA_OK);
    return value != 0;
}

TEST(empty_seats_change_no_hash)
{
    koma_world *worlds[] = {world_from("koma-map 1\n" GAME),
                            world_from("koma-map 1\nplayers 64\n" GAME)};
    for (uint32_t tick = 0, random = 1; tick < 3000; tick++) {
        const koma_input input = {.kind = (koma_input_kind)random_between(&random, 0, 1),
                                  .button = (koma_button)random_between(&random, 0, KOMA_DASH)};
        for (size_t i = 0; i < LENGTH(worlds); i++) {
            koma_world_input(worlds[i], input);
            run(worlds[i], 1);
        }
        ck_assert_uint_eq(koma_world_hash(worlds[0]), koma_world_hash(worlds[1]));
    }
}

TEST(each_has_its_own_input_variables_and_status_line)
{
    koma_world *world = world_of(4);
    ck_assert_int_eq(var_named(world, "crowd"), 4);
    put(world, 2, 4, 3);
    const koma_actor first = player_of(as(world, 1));
    push(world, 2, KOMA_DASH);
    push(world, 2, KOMA_UP);
    ck_assert(holds(world, "player.score == 1 and last == player and count(player) == 4"));
    ck_assert_int_eq(player_of(as(world, 1)).at.y, first.at.y);
    ck_assert_str_eq(koma_world_status(world), "Player 1 0 []");
    ck_assert_str_eq(koma_world_status(as(world, 3)), "Bo \"B\" 0 []");
}

TEST(one_who_is_talking_holds_up_nobody)
{
    koma_world *world = world_of(3);
    put(world, 3, 5, 3);
    put(world, 1, 3, 0);
    put(world, 2, 1, 0);
    push(world, 1, KOMA_ACTION);
    push(world, 2, KOMA_ACTION);
    press(as(world, 3), KOMA_LEFT);
    run(world, 60);
    koma_message message;
    ck_assert(!koma_world_message(world, &message) && holds(world, "player.column < 3"));
    ck_assert(koma_world_message(as(world, 2), &message));
    ck_assert_str_eq(message.text, "Hello, 2");
    push(world, 2, KOMA_ACTION);
    ck_assert_int_eq(var_named(world, "bell"), 2);
    ck_assert(koma_world_message(as(world, 1), &message) && message.complete);

    /* Its page goes with it, and does not come up for the next in its seat. */
    koma_world_quit(world, 1);
    run(world, 1);
    ck_assert_int_eq(koma_world_join(world, 1, "Cy"), KOMA_OK);
    run(world, 30);
    ck_assert(!koma_world_message(world, &message) && !koma_world_controls(world).captured);
}

TEST(a_go_takes_them_all)
{
    koma_world *world = world_of(3);
    put(world, 2, 1, 0);
    push(world, 2, KOMA_ACTION);
    run(world, 60);
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_CHOOSE, .choice = 2});
    run(world, 3);
    ck_assert(holds(world, "scene is hall and count(player) == 3"));
    ck_assert(holds(world, "actors(player)[0].at != actors(player)[1].at"));
}

TEST(one_who_quits_leaves_what_it_touched_and_comes_back_as_it_was)
{
    koma_world *world = world_of(2);
    put(world, 2, 5, 1);
    push(world, 2, KOMA_DASH);
    ck_assert_int_eq(koma_world_quit(world, 2), KOMA_OK);
    ck_assert_int_eq(koma_world_join(world, 2, "Eve"), KOMA_BAD_ARGUMENT);
    run(world, 5);
    ck_assert(holds(world, "crowd == 1 and not player"));
    ck_assert_int_eq(var_named(world, "muddy"), 0);
    ck_assert_int_eq(koma_world_input(world, (koma_input){.kind = KOMA_INPUT_PRESS}),
                     KOMA_BAD_ARGUMENT);

    koma_world_join(world, 2, "Ann");
    run(world, 2);
    ck_assert(holds(world, "crowd == 2 and player.score == 1 and player.column == 5"));
    koma_world_quit(world, 2);
    run(world, 1);
    koma_world_join(world, 2, "Eve");
    ck_assert(holds(world, "player.score == 0 and not player.bag and player.column == 1"));
}

TEST(one_who_quits_on_the_title_screen_touches_nobody_after)
{
    koma_world *world = world_from("koma-map 1\ntitle \"T\"\nplayers 2\ntile .\nscene a\n|...\n");
    koma_touch touch;
    koma_world_join(world, 2, "Ann");
    run(world, 1);
    ck_assert(koma_world_next_touch(world, &(uint32_t){0}, &touch));
    koma_world_quit(world, 2);
    run(world, 1);
    ck_assert(!koma_world_next_touch(world, &(uint32_t){0}, &touch));
}

TEST(one_who_is_back_within_the_tick_does_not_share_its_tile_with_a_newcomer)
{
    koma_world *world =
        world_from("koma-map 1\nplayers 2\ntile .\nscene a\n|...\nplayer at=0,0 move=grid\n");
    koma_world_join(world, 1, "Ann");
    run(world, 1);
    koma_world_quit(world, 1);
    koma_world_join(world, 2, "Bob");
    ck_assert_int_eq(koma_world_join(world, 1, "Ann"), KOMA_OK);
    run(world, 1);
    ck_assert_int_eq(player_of(as(world, 2)).at.x, UNITS(16));
    ck_assert_int_eq(player_of(as(world, 1)).at.x, UNITS(48));
}

TEST(a_state_keeps_what_refers_to_one_who_has_quit)
{
    koma_world *world = world_from(
        "koma-map 1\nplayers 2\ntile .\nscene a\n|.........\non join\ntint player red\nend\n"
        "actor dog at=8,0 move=walk\non join\nwalk self to player\nend\n");
    koma_world_join(world, 1, "Ann");
    run(world, 2);
    koma_world_quit(world, 1);
    run(world, 1);
    koma_world *loaded = continued_on(koma_world_describe(world).map, world, NULL, NULL);
    char *text = state_text(loaded);
    ASSERT_HAS(text, "\ncue tint player ");
    ASSERT_HAS(text, "\nwalk a.dog to=player ");
    free(text);
    koma_world_destroy(loaded);
}

TEST(one_who_quits_during_a_visit_does_not_touch_its_door_anew_after_loading)
{
    koma_world *world = world_from(
        "koma-map 1\ntile .\nvar battles\nscene a\n|...\nplayer at=0,0\nactor foe at=1,0\n"
        "on touch\nset battles += 1\nvisit b\nend\nscene b\n|...\non press dash\nleave\nend\n");
    koma_world_join(world, 1, "Ann");
    put(world, 1, 1, 0);
    ck_assert_str_eq(koma_world_scene(world), "b");
    koma_world_quit(world, 1);
    run(world, 10);
    world = world_reloaded(world, koma_world_describe(world).map);
    koma_world_join(world, 1, "Ann");
    run(world, 2);
    push(world, 1, KOMA_DASH);
    ck_assert_str_eq(koma_world_scene(world), "a");
    ck_assert_int_eq(var_named(world, "battles"), 1);
}

/* The visit begins in the tick in which the player quits, and ends before or after its return. */
TEST_EACH(the_end_of_a_visit_neither_takes_a_player_away_nor_brings_one_back, 2)
{
    koma_world *world =
        world_from("koma-map 1\ntile .\nvar quits\nscene a\n|...\non quit\nset quits += 1\n"
                   "visit b\nend\nscene b\n|...\non start\nwait 20\nleave\nend\n");
    koma_world_join(world, 1, "Ann");
    run(world, 1);
    koma_world_quit(world, 1);
    run(world, 5);
    ck_assert_str_eq(koma_world_scene(world), "b");
    if (_i == 1)
        koma_world_join(world, 1, "Ann");
    run(world, 30);
    ck_assert_str_eq(koma_world_scene(world), "a");
    ck_assert_int_eq(holds(world, "count(player) == 1"), _i == 1);
    ck_assert_int_eq(var_named(world, "quits"), 1);
}

TEST(one_who_quits_during_a_visit_is_not_brought_back_by_its_end)
{
    koma_world *world =
        world_from("koma-map 1\ntile .\nvar quits\nscene a\n|...\non start\nvisit b\nend\n"
                   "on quit\nset quits += 1\nend\nscene b\n|...\non start\nwait 20\nleave\nend\n");
    run(world, 5);
    koma_world_quit(world, 1);
    run(world, 30);
    ck_assert_str_eq(koma_world_scene(world), "a");
    ck_assert_int_eq(var_named(world, "quits"), 0);
}

TEST(nobody_can_restart_the_others)
{
    koma_world *world = world_of(2);
    put(world, 1, 4, 3);
    push(world, 1, KOMA_DASH);
    push(world, 2, KOMA_DASH);
    put(world, 2, 1, 4);
    ck_assert(holds(world, "player.row == 1 and player.score == 0"));
    koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 2);
    ck_assert(holds(as(world, 1), "player.column == 4 and player.score == 1 and crowd == 2"));

    /* The last one left restarts the scene, which then learns again who is there. */
    koma_world_quit(world, 1);
    run(world, 2);
    koma_world_input(as(world, 2), (koma_input){.kind = KOMA_INPUT_RESTART});
    run(world, 3);
    ck_assert(holds(world, "crowd == 1 and actors(player) == [player]"));
}

TEST(a_hunter_and_its_handlers_go_for_the_nearest)
{
    koma_world *world = world_from("koma-map 1\nplayers 2\ntile .\nvar prey\nscene a\n|.........\n"
                                   "actor dog at=5,0 move=chase speed=0.1\non every 1\n"
                                   "set prey = player.seat\nend\n");
    koma_world_join(world, 2, "");
    put(world, 2, 8, 0);
    ck_assert(holds(world, "prey == 2 and dog.vx > 0"));
    koma_world_quit(world, 2);
    run(world, 2);
    ck_assert(holds(world, "prey == 1 and dog.vx < 0"));
}

TEST(bad_seats_and_names_are_refused)
{
    koma_world *world = world_of(2);
    ck_assert_int_eq(koma_world_join(world, 2, "Al"), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_world_join(world, 5, "Al"), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_world_join(world, 3, "\033[2J"), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_world_join(world, 3, "two\nlines"), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_world_quit(world, 3), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_world_select(world, 0), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_world_join(world, 1, "First"), KOMA_OK);
    ck_assert_str_eq(koma_world_seat(world, 1).name, "First");
    ck_assert(!koma_world_seat(world, 3).taken);
}

static void act_at_random(koma_world *world, uint32_t random)
{
    static const char *const NAMES[] = {"", "Ann", "ボー \\ \"B\""};
    const uint32_t seat = (uint32_t)random_between(&random, 1, 4);
    const int32_t roll = random_between(&random, 0, 199);
    koma_world_select(world, seat);
    if (roll < 6)
        koma_world_join(world, seat, NAMES[roll % 3]);
    else if (roll < 9)
        koma_world_quit(world, seat);
    else if (roll < 10)
        koma_world_input(world, (koma_input){.kind = KOMA_INPUT_RESTART});
    else
        koma_world_input(world, (koma_input){.kind = (koma_input_kind)(roll % 2),
                                             .button = (koma_button)(roll / 2 % 7),
                                             .x = roll % 2 || roll / 2 % 7 < 6 ? 0 : 2 * roll,
                                             .y = roll % 2 || roll / 2 % 7 < 6 ? 0 : roll});
}

/* The second world is saved and loaded again and again, also between an event and its step. */
TEST_EACH(a_saved_world_of_several_has_the_same_future, 21)
{
    koma_world *world = world_of(1);
    const koma_map *map = koma_world_describe(world).map;
    koma_world *twin = continued_on(map, world, NULL, NULL);
    for (uint32_t tick = 0; tick < 4000; tick++) {
        act_at_random(world, random_stream((uint64_t)_i, tick));
        act_at_random(twin, random_stream((uint64_t)_i, tick));
        if (tick % 7 == 0) {
            koma_error error;
            koma_world *loaded = continued_on(map, twin, NULL, &error);
            ck_assert_msg(loaded, "%u: %s", error.line, error.message);
            koma_world_destroy(twin);
            twin = loaded;
        }
        run(world, 1);
        run(twin, 1);
        ck_assert_msg(koma_world_hash(world) == koma_world_hash(twin), "tick %u", tick);
    }
    koma_world_destroy(twin);
}

TEST(a_save_goes_on_in_a_map_with_fewer_seats)
{
    koma_world *world = world_of(3);
    push(world, 3, KOMA_UP);
    push(world, 2, KOMA_ACTION);
    const koma_map *smaller = koma_world_describe(world_from("koma-map 1\n" GAME)).map;
    koma_world *loaded = continued_on(smaller, world, NULL, NULL);
    ck_assert_ptr_nonnull(loaded);
    run(loaded, 30);
    ck_assert(holds(loaded, "count(player) == 1 and not talking"));
    koma_world_destroy(loaded);
}

/* ---- Replays ---- */

static koma_runner *runner_of(const koma_replay *replay, koma_error *error)
{
    koma_runner *runner =
        koma_runner_create(replay, koma_world_describe(world_of(1)).map, NULL, error);
    ck_assert_ptr_nonnull(runner);
    koma_runner_seek(runner, UINT32_MAX, error);
    return runner;
}

static const char *const REPLAYS[][2] = {
    {"join 2 \"Ann\"\n5 @2 tap dash\n@2 click 5,1\nexpect muddy == 1 and player.score == 0\n"
     "@2 expect player.name == \"Ann\" and player.score == 1\nquit 2\n+1 expect crowd == 1\n",
     ""},
    {"join 3\nquit 1\n@3 hold right until player.column == 3\nexpect not player\n", ""},
    {"3 @2 +left\n", "at tick 3, player 2 has not joined"},
    {"quit 2\n", "player 2 has not joined"},
    {"join 2\n4 join 2\n", "at tick 4, player 2 is there already"},
    {"join 5 \"Eve\"\n", "the map has no player 5"},
};

TEST_EACH(a_replay_gives_each_player_its_events, LENGTH(REPLAYS))
{
    char text[400];
    koma_error error = {0};
    snprintf(text, sizeof text, "koma-replay 1\n%s", REPLAYS[_i][0]);
    koma_replay *replay = koma_replay_parse(text, strlen(text), "test", &error);
    ck_assert_msg(replay, "%s", error.message);
    koma_runner_destroy(runner_of(replay, &error));
    ck_assert_msg(strstr(error.message, REPLAYS[_i][1]) && !error.status == !*REPLAYS[_i][1], "%s",
                  error.message);
    koma_replay_destroy(replay);
}

TEST(a_recording_of_several_replays_exactly)
{
    koma_recorder *recorder =
        koma_recorder_create(koma_world_describe(world_of(1)).map, NULL, NULL);
    koma_world *world = koma_recorder_world(recorder);
    for (uint32_t tick = 0, random = 7; tick < 2000; tick++) {
        const uint32_t seat = (uint32_t)random_between(&random, 1, 4);
        const int32_t roll = random_between(&random, 0, 99);
        if (roll < 4)
            koma_recorder_join(recorder, seat, roll % 2 ? "ボー \\ \"B\" // {x}" : "");
        else if (roll < 6 && seat != 3)
            koma_recorder_quit(recorder, seat);
        koma_world_select(world, seat);
        koma_recorder_input(recorder, (koma_input){.kind = (koma_input_kind)(roll % 2),
                                                   .button = (koma_button)(roll / 2 % 6)});
        ck_assert_int_eq(koma_recorder_step(recorder), KOMA_OK);
    }
    koma_error error = {0};
    koma_recorder_end(recorder);
    const koma_recording recording = koma_recorder_text(recorder);
    koma_replay *replay = koma_replay_parse(recording.text, recording.size, "test", &error);
    ck_assert_msg(replay, "%s", error.message);
    koma_runner *runner = runner_of(replay, &error);
    ck_assert_uint_eq(koma_world_hash(koma_runner_world(runner)), koma_world_hash(world));

    char *line = NULL;
    koma_world_trace(koma_runner_world(runner), &line, &(size_t){0});
    ck_assert_ptr_nonnull(strstr(line, ",\"player\":3"));
    ck_assert_ptr_nonnull(strstr(line, "{\"player\":3,\"name\":"));
    free(line);
    koma_runner_destroy(runner);
    koma_replay_destroy(replay);
    koma_recorder_destroy(recorder);
}

TEST(a_trace_leaves_alone_the_texts_that_the_caller_holds)
{
    koma_world *world = world_from("koma-map 1\nplayers 2\ntile .\nplayer\non join\n"
                                   "choose \"Seat {player.seat}\"\noption \"One\"\noption \"Two\"\n"
                                   "end\nend\nscene a\n|...\n");
    koma_world_join(world, 2, "");
    run(world, 90);
    koma_message message;
    ck_assert(koma_world_message(world, &message));
    const char *choice = koma_world_choice(world, 1);
    char *line = NULL;
    ck_assert_uint_gt(koma_world_trace(world, &line, &(size_t){0}), 0);
    free(line);
    ck_assert_str_eq(message.text, "Seat 1");
    ck_assert_str_eq(choice, "One");
}
