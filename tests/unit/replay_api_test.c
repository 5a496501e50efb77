/* koma_replay.h, used as a program outside the project would use it. */
#include <stdlib.h>

#include "core/base/array.h"
#include "core/koma_replay.h"
#include "core/koma_save.h"
#include "tests/support/faller.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/yard.h"

static const koma_input RIGHT = {.kind = KOMA_INPUT_PRESS, .button = KOMA_RIGHT};

/* What a test has made, which `teardown` frees. */
static koma_map *map, *edited;
static koma_replay *replay;
static koma_runner *runner;
static koma_recorder *recorder;
static koma_error error;

static void teardown(void)
{
    koma_runner_destroy(runner);
    koma_recorder_destroy(recorder);
    koma_replay_destroy(replay);
    koma_map_destroy(map);
    koma_map_destroy(edited);
}

static koma_map *map_of(const char *text, const koma_rules *rules)
{
    koma_map *made =
        koma_map_create(&(koma_map_def){.path = "a.map", .text = text, .rules = rules}, &error);
    ck_assert_msg(made, "%s", error.message);
    return made;
}

static void given_replay(const char *text)
{
    replay = koma_replay_parse(text, strlen(text), "folder/a.replay", &error);
    ck_assert_msg(replay, "%s", error.message);
}

static void given_runner(const char *events)
{
    map = map_of(YARD_MAP, NULL);
    given_replay(text_format("koma-replay 1\n%s", events));
    runner = koma_runner_create(replay, map, NULL, &error);
    ck_assert_ptr_nonnull(runner);
}

static const char *text_of(const koma_recorder *from)
{
    const koma_recording recording = koma_recorder_text(from);
    return text_format("%.*s", (int)recording.size, recording.text);
}

/* Walks right on `map`, and leaves the recording in `replay`. */
static void record_walk(const koma_recorder_def *def, uint32_t ticks)
{
    recorder = koma_recorder_create(map, def, &error);
    ck_assert_msg(recorder, "%s", error.message);
    ck_assert_int_eq(koma_recorder_input(recorder, RIGHT), KOMA_OK);
    for (uint32_t tick = 0; tick < ticks; tick++)
        ck_assert_int_eq(koma_recorder_step(recorder), KOMA_OK);
    koma_recorder_end(recorder);
    given_replay(text_of(recorder));
}

static uint64_t hash_at(uint32_t tick)
{
    ck_assert_msg(koma_runner_seek(runner, tick, &error) == KOMA_OK, "%s", error.message);
    return koma_world_hash(koma_runner_world(runner));
}

static int32_t var_of(const koma_world *world, const char *name)
{
    int32_t value = 0;
    ck_assert(koma_world_get_var(world, name, &value));
    return value;
}

TEST(a_replay_may_grow_while_one_of_its_steps_is_under_way)
{
    static const char MAP_TEXT[] = "koma-map 1\ntile .\nscene s\n|.\n";
    static const char START[] = "koma-replay 1\nuntil [1][9 - tick] or len(\"a\") == 2\n";
    koma_map *own_map = koma_map_parse(MAP_TEXT, strlen(MAP_TEXT), "map", NULL);
    koma_replay *growing = koma_replay_parse(START, strlen(START), "pipe", NULL);
    koma_runner *follower = koma_runner_create(growing, own_map, NULL, NULL);
    ck_assert(koma_runner_seek(follower, 3, NULL) == KOMA_OK && !koma_runner_done(follower));
    const char *more = text_format("// %09999d\n+2 expect tick == 11\n", 0);
    ck_assert_int_eq(koma_replay_read(growing, more, strlen(more), NULL), KOMA_OK);
    ck_assert(koma_runner_seek(follower, 99, NULL) == KOMA_OK && koma_runner_done(follower));
    ck_assert_uint_eq(koma_world_tick(koma_runner_world(follower)), 11);
    koma_runner_destroy(follower);
    koma_replay_destroy(growing);
    koma_map_destroy(own_map);
}

TEST(a_recording_runs_to_the_world_that_was_recorded)
{
    map = map_of(YARD_MAP, NULL);
    record_walk(&(koma_recorder_def){.seed = 7, .start = "var keys 3\n\nvar coins 4"}, 130);
    const koma_replay_info info = koma_replay_describe(replay);
    ck_assert(info.is_recording && info.seed == 7 && info.ticks == 130 && !*info.game);
    ck_assert_str_eq(info.map_path, "folder/a.map");
    ck_assert(koma_replay_embeds(replay, map));

    edited = koma_replay_open_map(replay, NULL, &error);
    runner = koma_runner_create(replay, edited, NULL, &error);
    ck_assert(hash_at(UINT32_MAX) == koma_world_hash(koma_recorder_world(recorder)));
    ck_assert_int_eq(var_of(koma_runner_world(runner), "keys"), 3);
    ck_assert_int_eq(var_of(koma_runner_world(runner), "coins"), 5);
    teardown();
}

TEST(text_that_is_taken_as_it_comes_makes_the_same_recording)
{
    map = map_of(YARD_MAP, NULL);
    record_walk(NULL, 130);
    koma_recorder *live = koma_recorder_create(map, NULL, NULL);
    const char *text = "";
    koma_recorder_input(live, RIGHT);
    ck_assert_int_eq(koma_recorder_input(live, (koma_input){.kind = KOMA_INPUT_VIEW}),
                     KOMA_BAD_ARGUMENT);
    for (int tick = 0; tick < 130; tick++) {
        text = text_format("%s%s", text, text_of(live));
        koma_recorder_clear(live);
        koma_recorder_step(live);
    }
    koma_recorder_end(live);
    ck_assert_str_eq(text_format("%s%s", text, text_of(live)), text_of(recorder));
    koma_recorder_destroy(live);
    teardown();
}

TEST(nothing_is_added_to_a_recording_that_has_ended)
{
    map = map_of(YARD_MAP, NULL);
    record_walk(NULL, 10);
    const char *text = text_of(recorder);
    ck_assert_int_eq(koma_recorder_input(recorder, RIGHT), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_recorder_step(recorder), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_recorder_try_step(recorder, NULL, NULL), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_recorder_quit(recorder, 1), KOMA_BAD_ARGUMENT);
    ck_assert_int_eq(koma_recorder_keep(recorder, "var a 1", 7, &error), KOMA_BAD_ARGUMENT);
    ck_assert_str_eq(error.message, "the recording has ended");
    koma_recorder_end(recorder);
    ck_assert_str_eq(text_of(recorder), text);
    ck_assert_uint_eq(koma_world_tick(koma_recorder_world(recorder)), 10);
    teardown();
}

TEST(a_recorder_refuses_a_bad_start_and_a_map_without_its_source)
{
    map = map_of(YARD_MAP, NULL);
    ck_assert(!koma_recorder_create(map, &(koma_recorder_def){.start = "var gems 1"}, &error));
    ASSERT_HAS(error.message, "gems");
    koma_map_drop_source(map);
    ck_assert(!koma_recorder_create(map, NULL, &error));
    ASSERT_HAS(error.message, "dropped its source");
    teardown();
}

TEST(a_recorder_goes_on_from_before_the_presses_of_a_tick)
{
    given_runner("0 +right\n5 expect tick == 9\n9 +down\n9 view 300 200\n10 view 9 9\n20 end\n");
    koma_replay_cut(replay, 9);
    recorder = koma_recorder_create(map, &(koma_recorder_def){.from = replay}, &error);
    ck_assert_str_eq(strstr(text_of(recorder), "0 +right"),
                     "0 +right\n5 expect tick == 9\n9 view 300 200\n");
    ck_assert_uint_eq(koma_world_tick(koma_recorder_world(recorder)), 9);
    teardown();
}

TEST(seeking_back_and_restoring_give_the_same_worlds_again)
{
    given_runner("start var keys 2\n0 +right\n30 +down\n31 -right\n200 end\n");
    const koma_world *world = koma_runner_world(runner);
    const uint64_t first = hash_at(0);
    const uint64_t middle = hash_at(30);
    koma_snapshot *snapshot = koma_snapshot_create(world);
    ck_assert_uint_gt(koma_snapshot_size(snapshot), 0);
    const uint64_t last = hash_at(999);
    ck_assert_uint_eq(koma_world_tick(world), 200);

    ck_assert(hash_at(30) == middle && hash_at(0) == first && hash_at(200) == last);
    ck_assert_int_eq(koma_runner_restore(runner, snapshot), KOMA_OK);
    ck_assert(koma_world_hash(world) == middle && hash_at(200) == last);
    koma_snapshot_destroy(snapshot);
    teardown();
}

TEST(a_seek_stops_at_each_failed_check_unless_told_to_skip_it)
{
    given_runner("5 expect tick == 6\n9 check 0123456789abcdef\n20 end\n");
    ck_assert_int_eq(koma_runner_seek(runner, 20, &error), KOMA_EXPECTATION_FAILED);
    ck_assert(error.line == 2 && koma_world_tick(koma_runner_world(runner)) == 5);
    ck_assert_int_eq(koma_runner_seek(runner, 20, NULL), KOMA_DIVERGED);
    ck_assert_int_eq(koma_runner_seek(runner, 20, NULL), KOMA_OK);

    const koma_runner_def def = {.skips_hashes = true, .skips_expectations = true};
    koma_runner *lenient = koma_runner_create(replay, map, &def, NULL);
    ck_assert_int_eq(koma_runner_seek(lenient, 20, NULL), KOMA_OK);
    koma_runner_destroy(lenient);
    teardown();
}

static koma_replay_stage stage_after(const char *lines)
{
    ck_assert_int_eq(koma_replay_read(replay, lines, strlen(lines), &error), KOMA_OK);
    return koma_replay_describe(replay).stage;
}

TEST(a_runner_follows_a_replay_that_is_read_a_line_at_a_time)
{
    replay = koma_replay_create("-");
    ck_assert_int_eq(koma_replay_read(replay, NULL, 0, NULL), KOMA_MALFORMED);
    ck_assert_int_eq(stage_after("koma-replay 1\n"), KOMA_REPLAY_IN_HEADER);
    ck_assert_int_eq(stage_after("embed a\n|koma-map 1\n|tile .\n|scene a\n||....\n"),
                     KOMA_REPLAY_IN_MAP);
    ck_assert_int_eq(stage_after("seed 3\n"), KOMA_REPLAY_IN_HEADER);
    map = koma_replay_open_map(replay, NULL, &error);
    runner = koma_runner_create(replay, map, NULL, &error);
    ck_assert_int_eq(stage_after("4 +right\n"), KOMA_REPLAY_IN_EVENTS);
    hash_at(UINT32_MAX);
    stage_after("9 expect player.x == 26\n");

    ck_assert_int_eq(koma_replay_read(replay, "12 nonsense\n", 12, &error), KOMA_MALFORMED);
    ck_assert_uint_eq(error.line, 10);
    hash_at(UINT32_MAX);
    ck_assert_uint_eq(koma_world_tick(koma_runner_world(runner)), 9);
    teardown();
}

TEST(a_trace_reuses_its_line)
{
    given_runner("0 +right\n20 end\n");
    char *line = NULL;
    size_t capacity = 0;
    for (uint32_t tick = 0; tick <= 20; tick++) {
        hash_at(tick);
        const size_t length = koma_world_trace(koma_runner_world(runner), &line, &capacity);
        ck_assert(length == strlen(line) && length < capacity);
        ck_assert_ptr_eq(strstr(line, text_format("{\"tick\":%u,", tick)), line);
        ck_assert_ptr_eq(strchr(line, '\n'), line + length - 1);
    }
    free(line);
    teardown();
}

TEST(two_runs_are_compared_by_name)
{
    given_runner("0 +right\n40 end\n");
    edited = map_of(text_replace(YARD_MAP, "coins += 1", "coins += 2"), NULL);
    koma_runner *after =
        koma_runner_create(replay, edited, &(koma_runner_def){.baseline = runner}, NULL);
    ck_assert_ptr_null(koma_runner_difference(after));
    hash_at(40);
    koma_runner_seek(after, 40, NULL);
    ck_assert_str_eq(koma_runner_difference(after), "coins was 1, and is now 2");
    koma_runner_destroy(after);
    teardown();
}

TEST(a_games_recording_runs_only_under_its_rules)
{
    map = map_of(FALLER_MAP, &FALLER_RULES);
    record_walk(NULL, 70);
    ck_assert_str_eq(koma_replay_describe(replay).game, "faller");
    ck_assert_int_eq(koma_replay_verify(scratch_write("a.replay", text_of(recorder)), NULL, &error),
                     KOMA_BAD_ARGUMENT);
    ASSERT_HAS(error.message, "the game \"faller\"");

    koma_map *plain = map_of(YARD_MAP, NULL);
    ck_assert(!koma_runner_create(replay, plain, NULL, NULL));
    ck_assert(!koma_recorder_create(plain, &(koma_recorder_def){.from = replay}, NULL));
    koma_map_destroy(plain);

    edited = koma_replay_open_map(replay, &(koma_map_def){.rules = &FALLER_RULES}, &error);
    runner = koma_runner_create(replay, edited, NULL, &error);
    ck_assert(hash_at(70) == koma_world_hash(koma_recorder_world(recorder)));
    teardown();
}

static const struct {
    const char *lines, *cause;
} BAD_GAME_LINES[] = {
    {"game\n", "the game's name is missing"},
    {"game a b\n", "b"},
    {"game a\ngame a\n", "has a 'game' line already"},
    {"0 wait\ngame a\n", "must come before the first event"},
};

TEST_EACH(a_bad_game_line_is_a_mistake, LENGTH(BAD_GAME_LINES))
{
    const char *text = text_format("koma-replay 1\n%s", BAD_GAME_LINES[_i].lines);
    ck_assert(!koma_replay_parse(text, strlen(text), "a.replay", &error));
    ck_assert_int_eq(error.status, KOMA_MALFORMED);
    ASSERT_HAS(error.message, BAD_GAME_LINES[_i].cause);
}

TEST(a_stopped_world_is_refused_by_a_recorder_and_its_failed_save_by_a_load)
{
    given_runner("");
    koma_world *world = koma_runner_world(runner);
    koma_world_fail(world, "stop");
    ck_assert_ptr_null(koma_recorder_create(map, &(koma_recorder_def){.world = world}, &error));
    ck_assert_int_eq(error.status, KOMA_BAD_ARGUMENT);

    char *text = NULL;
    ck_assert_uint_eq(koma_world_save(world, &text, &(size_t){0}), 0);
    ck_assert_ptr_null(koma_world_load(map, &(koma_load_def){.text = text}, NULL, &error));
    ck_assert_int_eq(error.status, KOMA_MALFORMED);
    free(text);
    teardown();
}
