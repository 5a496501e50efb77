/* Recordings of several parts, as a game leaves when it is carried over to an edited map. */
#include <stdlib.h>

#include "core/base/array.h"
#include "core/koma_replay.h"
#include "core/koma_save.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

/* Counts by `step` in each tick. */
static const char *counter_map(int step)
{
    return text_format("koma-map 1\ntile .\nvar n\nstatus \"step %d\"\nscene a\n|....\n"
                       "on every 1\nset n += %d\nend\n",
                       step, step);
}

static koma_map *maps[8];
static koma_recorder *recorders[8];
static uint32_t made;

/* Plays on from `world`, or from the start, and returns the part's text. */
static const char *play_part(const koma_world *world, int step, uint32_t last_tick)
{
    koma_map *map = maps[made] =
        koma_map_create(&(koma_map_def){.path = "a.map", .text = counter_map(step)}, NULL);
    char *state = NULL;
    if (world)
        koma_world_save(world, &state, &(size_t){0});
    koma_world *loaded =
        world ? koma_world_load(map, &(koma_load_def){.text = state}, NULL, NULL) : NULL;
    koma_recorder *recorder = recorders[made++] =
        koma_recorder_create(map, &(koma_recorder_def){.world = loaded}, NULL);
    ck_assert_ptr_nonnull(recorder);
    koma_world_destroy(loaded);
    free(state);
    while (koma_world_tick(koma_recorder_world(recorder)) < last_tick)
        koma_recorder_step(recorder);
    koma_recorder_end(recorder);
    const koma_recording text = koma_recorder_text(recorder);
    return text_format("%.*s", (int)text.size, text.text);
}

static const koma_world *last_world(void)
{
    return koma_recorder_world(recorders[made - 1]);
}

static void teardown(void)
{
    while (made > 0) {
        koma_recorder_destroy(recorders[--made]);
        koma_map_destroy(maps[made]);
    }
}

/* 100 ticks by 1, 100 by 10 and 100 by 100. */
static const char *three_parts(void)
{
    const char *first = play_part(NULL, 1, 100);
    const char *second = play_part(last_world(), 10, 200);
    return text_format("%s%s%s", first, second, play_part(last_world(), 100, 300));
}

static int32_t count_at(koma_runner *runner, uint32_t tick)
{
    koma_error error;
    ck_assert_msg(koma_runner_seek(runner, tick, &error) == KOMA_OK, "%s", error.message);
    ck_assert_uint_eq(koma_world_tick(koma_runner_world(runner)), tick);
    return var_named(koma_runner_world(runner), "n");
}

TEST(each_part_runs_on_its_own_map_whichever_way_a_runner_goes)
{
    const char *text = three_parts();
    koma_replay *replay = koma_replay_parse(text, strlen(text), "a", NULL);
    ck_assert(replay && koma_replay_embeds(replay, maps[2]));
    koma_runner *runner = koma_runner_create(replay, maps[2], NULL, NULL);
    koma_runner *other = koma_runner_create(replay, maps[2], NULL, NULL);
    ck_assert_int_eq(count_at(other, 150), 600);
    koma_snapshot *middle = koma_snapshot_create(koma_runner_world(other));
    koma_runner_destroy(other);

    ck_assert_int_eq(count_at(runner, 300), 11100);
    ck_assert_int_eq(count_at(runner, 200), 1100);
    ck_assert_int_eq(count_at(runner, 99), 99);
    ck_assert_int_eq(koma_runner_restore(runner, middle), KOMA_OK);
    ck_assert_int_eq(count_at(runner, 201), 1200);
    koma_snapshot_destroy(middle);
    koma_runner_destroy(runner);
    koma_replay_destroy(replay);
    teardown();
}

TEST(a_wrong_hash_is_found_in_any_part)
{
    const char *text = three_parts();
    for (int tick = 60; tick < 300; tick += 60) {
        const char *line = text_format("\n%d check ", tick);
        const char *wrong =
            text_replace(text, line, text_format("%s0123456789abcdef%s", line, line));
        ck_assert_int_eq(koma_replay_verify(scratch_write("a.replay", wrong), NULL, NULL),
                         KOMA_DIVERGED);
    }
    teardown();
}

TEST(a_part_that_starts_earlier_undoes_what_came_after_even_on_a_pipe)
{
    const char *text = three_parts();
    text = text_format("%s%s", text, play_part(koma_recorder_world(recorders[0]), 2, 130));
    scratch_write("a.replay", text);
    const char *verdict = text_format("ok, 130 ticks, hash %016llx\n",
                                      (unsigned long long)koma_world_hash(last_world()));
    ASSERT_HAS(shell("koma replay a.replay").out, verdict);
    ASSERT_HAS(shell("grep -v '^[0-9]* end$' a.replay | koma replay -").out, verdict);
    teardown();
}

TEST(a_part_that_was_cut_short_in_its_header_is_as_if_it_had_never_been)
{
    const char *first = play_part(NULL, 1, 100);
    const char *text = text_format("%s%s", first, play_part(last_world(), 10, 200));
    const char *events = strchr(strstr(text + strlen(first), "\n100 check") + 1, '\n');
    for (const char *cut = text + strlen(first); cut <= events; cut++) {
        koma_replay *replay = koma_replay_parse(text, (size_t)(cut - text), "a", NULL);
        ck_assert(replay && koma_replay_embeds(replay, maps[0]));
        ck_assert_uint_eq(koma_replay_describe(replay).open_size,
                          strlen(first) - strlen("100 end\n"));
        koma_replay_destroy(replay);
    }
    teardown();
}

TEST(every_command_takes_a_recording_of_several_parts)
{
    scratch_write("a.replay", three_parts());
    scratch_write("same.map", text_format("%s// A comment.\n", counter_map(100)));
    scratch_write("other.map", counter_map(7));
    ck_assert_str_eq(shell("koma replay a.replay --trace | wc -l").out, "301\n");
    ASSERT_HAS(shell("koma replay a.replay --until 150 --screen").out, "step 10\n");
    ASSERT_HAS(shell("koma export a.replay -o - --start 250").out, "step 100");
    ck_assert_int_eq(shell("koma export a.replay -o a.cast").status, 0);
    ck_assert_int_eq(shell("koma replay a.replay --map same.map").status, 0);
    ASSERT_HAS(shell("koma replay a.replay --map other.map").out, "diverged at tick 201");
    ck_assert_int_eq(shell("koma replay a.replay --map other.map --update").status, 0);
    ASSERT_HAS(shell("koma replay a.replay --trace | tail -1").out, "\"n\":1800");
    teardown();
}

TEST(a_recording_may_start_from_a_state)
{
    play_part(NULL, 1, 100);
    scratch_write("a.replay", play_part(last_world(), 10, 130));
    ck_assert_str_eq(shell("koma replay a.replay --trace | wc -l").out, "31\n");
    ck_assert_int_eq(shell("koma export a.replay -o a.cast").status, 0);
    teardown();
}

static const struct {
    const char *old, *replacement, *cause;
} MISTAKES[] = {
    {"resume 100\n", "resume 99\n", "is of tick 100"},
    {"resume 100\n", "resume\n", "tick"},
    {"resume 100\n", "resume 100\n|nonsense\n", "in the saved state"},
    {"resume 100\n", "start var n 1\nresume 100\n", "cannot go together"},
    {"100 end\n", "100 end\nkoma-replay 1\n100 wait\n", "needs a 'resume'"},
};

TEST_EACH(a_mistake_in_a_later_part_is_named_with_its_line, LENGTH(MISTAKES))
{
    const char *text = text_replace(three_parts(), MISTAKES[_i].old, MISTAKES[_i].replacement);
    koma_error error;
    ck_assert_int_eq(koma_replay_verify(scratch_write("a.replay", text), NULL, &error),
                     KOMA_MALFORMED);
    ASSERT_HAS(error.message, MISTAKES[_i].cause);
    ck_assert_uint_gt(error.line, 10);
    teardown();
}

TEST(a_part_that_starts_from_a_state_of_older_rules_runs_under_those)
{
    koma_replay *replay = koma_replay_load("tests/frozen/saves-0.1.0/mid-fight.replay", NULL);
    koma_map *map = maps[made] = koma_replay_open_map(replay, NULL, NULL);
    koma_recorder *recorder = recorders[made++] =
        koma_recorder_create(map, &(koma_recorder_def){.from = replay}, NULL);
    size_t size = 0;
    char *shortcut = koma_recorder_shortcut(recorder, &size);
    koma_recorder_clear(recorder);
    for (int tick = 0; tick < 600; tick++)
        koma_recorder_step(recorder);
    const koma_recording rest = koma_recorder_text(recorder);
    const char *text = text_format("%.*s%.*s", (int)size, shortcut, (int)rest.size, rest.text);
    ASSERT_HAS(text, "\nrules 1\n");
    ck_assert_int_eq(koma_replay_verify(scratch_write("a.replay", text), NULL, NULL), KOMA_OK);
    free(shortcut);
    koma_replay_destroy(replay);
    teardown();
}
