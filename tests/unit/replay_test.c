#include "core/replay/runner.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/yard.h"

#define HEADER "koma-replay 1\nmap yard.map\n"

static const char WALK[] = HEADER "seed 7\n"
                                  "0 view 512 384\n"
                                  "0 +right\n"
                                  "30 -right\n"
                                  "30 expect player.x == 108\n"
                                  "40 +pointer 500 -200\n"
                                  "55 pointer 520 180\n"
                                  "70 -pointer\n"
                                  "// Back to the start, and through the door.\n"
                                  "80 restart\n"
                                  "81 +right\n"
                                  "90 choose 2\n"
                                  "200 expect scene is vault\n"
                                  "200 end\n";

struct verdict {
    koma_replay_result result;
    koma_error error;
};

static struct verdict verify(const char *text)
{
    struct verdict verdict;
    scratch_write("yard.map", YARD_MAP);
    const koma_status status =
        koma_replay_verify(scratch_write("a.replay", text), &verdict.result, &verdict.error);
    ck_assert_int_eq(status, verdict.error.status);
    return verdict;
}

static koma_replay_result verified(const char *text)
{
    const struct verdict verdict = verify(text);
    ck_assert_msg(verdict.error.status == KOMA_OK, "line %u: %s", verdict.error.line,
                  verdict.error.message);
    return verdict.result;
}

static const char *recording_of(const char *text, const char *map_text, const char *map_name)
{
    koma_map *map = koma_map_parse(map_text, strlen(map_text), map_name, NULL);
    koma_replay *replay = koma_replay_parse(text, strlen(text), "a.replay", NULL);
    ck_assert(map && replay);
    koma_recorder *recorder = koma_recorder_create(map, &(koma_recorder_def){.from = replay}, NULL);
    koma_recorder_end(recorder);
    const koma_recording out = koma_recorder_text(recorder);
    const char *recording = text_format("%.*s", (int)out.size, out.text);
    koma_recorder_destroy(recorder);
    koma_replay_destroy(replay);
    koma_map_destroy(map);
    return recording;
}

static const char *walk_recording(void)
{
    return recording_of(WALK, YARD_MAP, "/home/someone/yard.map");
}

TEST(a_replay_gives_the_hash_of_a_world_driven_by_the_same_events)
{
    koma_map *map = koma_map_parse(YARD_MAP, strlen(YARD_MAP), "yard", NULL);
    koma_world *world = koma_world_create(map, &(koma_world_def){.seed = 7});
    for (int tick = 0; tick < 50; tick++) {
        if (tick == 3)
            koma_world_input(world, (koma_input){.kind = KOMA_INPUT_PRESS, .button = KOMA_RIGHT});
        koma_world_step(world);
    }
    const koma_replay_result result = verified(HEADER "seed 7\n3 +right\n50 end\n");
    ck_assert_uint_eq(result.ticks, 50);
    ck_assert_uint_eq(result.hash, koma_world_hash(world));
    ck_assert_uint_ne(verified(HEADER "3 +right\n50 end\n").hash, result.hash);
    koma_world_destroy(world);
    koma_map_destroy(map);
}

TEST(a_file_with_no_end_runs_to_its_last_line_even_one_with_no_newline)
{
    ck_assert_uint_eq(verified(HEADER).ticks, 0);
    ck_assert_uint_eq(verified(HEADER "0 +right\n31 -right").ticks, 31);
    ck_assert_uint_eq(verified(HEADER "12 wait\n// The end.\n").ticks, 12);
}

TEST(a_file_as_people_save_it_gives_the_same_result)
{
    const char *clean = HEADER "seed 7\n0 +right\n30 -right\n30 expect player.x == 108\n40 end\n";
    const char *saved = "\xef\xbb\xbf\r\n// Mine.\r\nKOMA-REPLAY\t1 \r\n\r\nMAP \"yard.map\"  \r\n"
                        "  Seed\t7\r\n0\t+RIGHT \r\n30  -Right\r\n30 EXPECT player.x == 108\t\r\n"
                        "40 END";
    ck_assert_uint_eq(verified(saved).hash, verified(clean).hash);
}

static const struct {
    const char *text;
    uint32_t line, column;
    const char *cause;
} MISTAKES[] = {
    {"", 1, 0, "empty"},
    {"root:secret\n", 1, 0, "does not begin with 'koma-replay 1'"},
    {"koma-replay 2\n", 1, 13, "version 2, and this koma reads only up to version 1"},
    {"koma-replay 1\n0 +right\n", 1, 0, "names no map"},
    {"koma-replay 1\nmap none.map\n", 2, 0, "No such file"},
    {"koma-replay 1\nmap /dev/null\n", 2, 0, "not a regular file"},
    {"koma-replay 1\nmap\n", 2, 4, "name is missing"},
    {"koma-replay 1\nembed a\n|koma-map 1\n|tyle .\n", 4, 0, "in the embedded map"},
    {HEADER "map yard.map\n", 3, 1, "already"},
    {HEADER "|row\n", 3, 1, "'embed'"},
    {HEADER "sed 7\n", 3, 1, "'seed'"},
    {HEADER "seed -1\n", 3, 6, "seed"},
    {HEADER "0 +right\nseed 7\n", 4, 1, "before the first event"},
    {HEADER "+5\n", 3, 3, "'+5 wait'"},
    {HEADER "+1.5 wait\n", 3, 2, "whole number"},
    {HEADER "36288000 wait\n+1 wait\n", 4, 2, "from 0 to 0"},
    {HEADER "tap right\n0 wait\n", 4, 1, "must not decrease"},
    {HEADER "tap\n", 3, 4, "button is missing"},
    {HEADER "hold right 5\n", 3, 12, "until CONDITION"},
    {HEADER "dismis\n", 3, 1, "'dismiss'"},
    {HEADER "dismiss all\n", 3, 9, "all"},
    {HEADER "until within 5\n", 3, 7, "condition is missing"},
    {HEADER "until keys within 1.5\n", 3, 19, "whole number"},
    {HEADER "until kyes\n", 3, 7, "'keys'"},
    {HEADER "click\n", 3, 6, "place is missing"},
    {HEADER "click con\n", 3, 7, "'coin'"},
    {HEADER "click yrad.door\n", 3, 7, "'yard'"},
    {HEADER "click 1,kyes\n", 3, 9, "'keys'"},
    {HEADER "choose \"Yes\n", 3, 8, "quote"},
    {HEADER "click 1,1\nseed 7\n", 4, 1, "before the first event"},
    {HEADER "5\n", 3, 2, "'5 wait'"},
    {HEADER "5 right\n", 3, 3, "+right"},
    {HEADER "5 +rihgt\n", 3, 4, "'right'"},
    {HEADER "5 +right now\n", 3, 10, "now"},
    {HEADER "5 +right\n4 -right\n", 4, 1, "must not decrease"},
    {HEADER "-1 +right\n", 3, 1, "from 0"},
    {HEADER "1.5 +right\n", 3, 1, "whole number"},
    {HEADER "99999999999999999999 end\n", 3, 1, "to 36288000"},
    {HEADER "0 +pointer 5\n", 3, 13, "pointer's y"},
    {HEADER "0 view 0 384\n", 3, 8, "from 1 to 32767"},
    {HEADER "0 choose 1001\n", 3, 10, "from 1 to 1000"},
    {HEADER "0 check 12345\n", 3, 9, "16 hexadecimal"},
    {HEADER "0 expect\n", 3, 9, "condition is missing"},
    {HEADER "  0 expect kyes == 1\n", 3, 12, "'keys'"},
    {HEADER "0 end\n1 +right\n", 4, 1, "'end'"},
    {HEADER "0 +right \x1b[2J\n", 3, 10, "U+001B"},
    {HEADER "// caf\xe9\n", 3, 7, "not UTF-8"},
    {HEADER "0 checkpoint nonsense\n", 3, 14, "fact"},
    {HEADER "start var nothing 1\n", 3, 11, "nothing"},
    {HEADER "start scene cellar\n", 3, 13, "cellar"},
    {HEADER "start tile yard 12,0 |#|\n", 3, 17, "from 0 to 11"},
    {HEADER "start actor yard coin@1,1 removed\n", 3, 18, "coin@1,1"},
};

TEST_EACH(a_mistake_is_named_with_its_place, LENGTH(MISTAKES))
{
    const koma_error error = verify(MISTAKES[_i].text).error;
    ck_assert(error.status == KOMA_MALFORMED || error.status == KOMA_UNREADABLE);
    ASSERT_HAS(error.message, MISTAKES[_i].cause);
    ck_assert_str_eq(error.file, scratch_path("a.replay"));
    ck_assert_uint_eq(error.line, MISTAKES[_i].line);
    ck_assert_uint_eq(error.column, MISTAKES[_i].column);
}

TEST(no_error_quotes_a_file_that_is_not_a_map)
{
    scratch_write("private", "hunter2\n");
    const koma_error error = verify("koma-replay 1\nmap private\n").error;
    ck_assert_int_eq(error.status, KOMA_MALFORMED);
    ck_assert_ptr_null(strstr(error.message, "hunter2"));
}

TEST(a_failed_expectation_gives_its_tick_and_the_values_it_saw)
{
    const struct verdict verdict = verify(HEADER "0 +right\n30 expect player.x == 110\n60 end\n");
    ck_assert_int_eq(verdict.error.status, KOMA_EXPECTATION_FAILED);
    ck_assert_uint_eq(verdict.result.ticks, 30);
    ck_assert_uint_eq(verdict.error.line, 4);
    ASSERT_HAS(verdict.error.message, "player.x is 108");
}

TEST(a_recording_has_a_hash_every_second_and_at_its_end_and_records_itself_unchanged)
{
    const char *recording = walk_recording();
    const koma_replay_result result = verified(recording);
    ck_assert_uint_eq(result.hash, verified(WALK).hash);
    ck_assert_uint_eq(text_count(recording, " check "), 4);
    ASSERT_HAS(recording, "\n180 check ");
    ASSERT_HAS(recording,
               text_format("\n200 check %016llx\n200 end\n", (unsigned long long)result.hash));
    ASSERT_HAS(recording, "\nrules 2\n");
    ASSERT_HAS(recording, "\n// Back to the start, and through the door.\n80 restart\n");
    ck_assert_ptr_null(strstr(recording, "someone"));
    ck_assert_str_eq(recording_of(recording, YARD_MAP, "yard.map"), recording);
}

TEST(a_recording_holds_a_map_of_any_name_and_any_line_endings)
{
    const char *map = "\xef\xbb\xbfkoma-map 1\r\ntile .\r\n\r\nscene a\r\n|...";
    const char *recording = recording_of("koma-replay 1\n9 end\n", map, "a\"\\\n\xff b.map");
    ck_assert_uint_eq(verified(recording).ticks, 9);
}

TEST(a_changed_input_diverges_at_the_next_hash)
{
    const struct verdict verdict = verify(text_replace(walk_recording(), "81 +right", "82 +right"));
    ck_assert_int_eq(verdict.error.status, KOMA_DIVERGED);
    ASSERT_HAS(verdict.error.message, "diverged at tick 120");
}

TEST(a_recording_cut_at_any_byte_after_its_header_plays_every_whole_line)
{
    const char *recording = walk_recording();
    koma_map *map = koma_map_parse(YARD_MAP, strlen(YARD_MAP), "yard", NULL);
    uint32_t ticks = 0;
    const char *line = strstr(recording, "\n0 view") + 1;
    for (const char *cut = line; cut <= recording + strlen(recording); cut++) {
        if (cut > line && cut[-1] == '\n') {
            ticks = *line == '/' ? ticks : (uint32_t)strtoul(line, NULL, 10);
            line = cut;
        }
        koma_replay *replay = koma_replay_parse(recording, (size_t)(cut - recording), "cut", NULL);
        ck_assert_ptr_nonnull(replay);
        koma_runner *runner = koma_runner_create(replay, map, NULL, NULL);
        ck_assert(runner && koma_runner_seek(runner, UINT32_MAX, NULL) == KOMA_OK);
        ck_assert_uint_eq(koma_world_tick(koma_runner_world(runner)), ticks);
        ck_assert_int_eq(koma_replay_describe(replay).cut_line != 0, cut > line);
        koma_runner_destroy(runner);
        koma_replay_destroy(replay);
    }
    ck_assert_uint_eq(ticks, 200);
    koma_map_destroy(map);
}

TEST(a_checkpoint_line_has_no_effect_and_a_door_writes_none)
{
    verified(HEADER "0 checkpoint var keys 4\n0 checkpoint scene vault\n1 expect keys == 0\n");
    const char *recording = recording_of(HEADER "0 +right\n100 end\n", YARD_MAP, "yard.map");
    ck_assert_uint_eq(text_count(recording, "checkpoint"), 0);
}

TEST(restart_comes_back_to_the_facts_of_the_start)
{
    verified(HEADER "start var keys 4\n0 +right\n30 expect coins == 1\n30 restart\n"
                    "31 expect keys == 4 and coins == 0\n");
}

TEST(strengths_and_skips_are_read_and_recorded)
{
    static const char GLIDE[] = HEADER "0 +right\n0 strength right 40\n3 skip\n"
                                       "10 expect player.x == 56\n";
    const char *recording = recording_of(GLIDE, YARD_MAP, "yard.map");
    ck_assert_ptr_nonnull(strstr(recording, "\n0 strength right 40\n3 skip\n"));
    ck_assert_uint_eq(verified(recording).hash, verified(GLIDE).hash);
    ck_assert_int_eq(verify(HEADER "0 strength action 40\n").error.status, KOMA_MALFORMED);
    ck_assert_int_eq(verify(HEADER "0 strength left 0\n").error.status, KOMA_MALFORMED);
}
