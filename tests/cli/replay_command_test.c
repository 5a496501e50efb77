#include <stdio.h>
#include <sys/stat.h>

#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/yard.h"

#define HEADER "koma-replay 1\nmap yard.map\n"
#define WALK HEADER "0 view 512 384\n0 +right\n30 -right\n30 expect player.x == 108\n70 end\n"

/* Writes a.replay, and yard.map beside it. */
static void given(const char *replay)
{
    scratch_write("yard.map", YARD_MAP);
    scratch_write("a.replay", replay);
}

static void given_recording(const char *replay)
{
    given(replay);
    ck_assert_int_eq(shell("koma replay a.replay --embed").status, 0);
}

static void given_edit(const char *old, const char *replacement)
{
    scratch_write("edited.map", text_replace(YARD_MAP, old, replacement));
}

static const char *last_line(const char *text)
{
    const char *line = text + strlen(text) - 1;
    while (line > text && line[-1] != '\n')
        line--;
    return line;
}

static const struct {
    const char *arguments, *cause;
} MISUSES[] = {
    {"dance", "unknown command"},
    {"replay", "missing REPLAY"},
    {"replay a.replay --fast", "unknown option --fast"},
    {"replay a.replay -x", "unknown option -x"},
    {"replay a.replay --until", "--until needs its TICK"},
    {"replay a.replay --until -1", "whole number"},
    {"replay a.replay --until 4294967296", "whole number"},
    {"replay a.replay --trace=yes", "takes no value"},
    {"replay a.replay --update --until 3", "--until"},
    {"replay - --update", "needs a file"},
    {"replay - --embed", "--embed needs a file"},
    {"replay - -", "only once"},
    {"replay a.replay --format xml", "text or tap"},
    {"replay a.replay --format tap --screen", "--screen"},
    {"replay a.replay --map nowhere", "the bundled maps are"},
    {"replay .", "folder"},
    {"replay -", "empty"},
    {"replay \"$(printf '\\033[2J')\"", "\\x1b[2J: "},
};

TEST_EACH(bad_usage_is_named_on_standard_error_with_status_2, LENGTH(MISUSES))
{
    given(WALK);
    const struct outcome outcome = shell("koma %s", MISUSES[_i].arguments);
    ck_assert_int_eq(outcome.status, 2);
    ck_assert_str_eq(outcome.out, "");
    ASSERT_HAS(outcome.err, MISUSES[_i].cause);
}

TEST(every_command_has_help_that_fits_a_terminal)
{
    ASSERT_HAS(shell("koma --version").out, "koma " KOMA_VERSION);
    const struct outcome outcome =
        shell("koma --help && for c in play replay watch export check fuzz keys; do\n"
              "koma $c --help || exit; done");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_uint_eq(text_count(outcome.out, "Usage: koma "), 8);
    for (const char *line = outcome.out; *line; line += strcspn(line, "\n") + 1)
        ck_assert_msg(strcspn(line, "\n") <= 80, "too long: %.100s", line);
}

TEST(each_of_many_files_has_a_verdict_and_the_worst_gives_the_status)
{
    given(WALK);
    scratch_write("b.replay", HEADER "5 expect keys == 1\n");
    scratch_write("c.replay", HEADER "5 jump\n");
    koma_replay_result result;
    koma_replay_verify(scratch_path("a.replay"), &result, NULL);
    const char *ok =
        text_format("a.replay: ok, 70 ticks, hash %016llx\n", (unsigned long long)result.hash);

    struct outcome outcome = shell("koma replay b.replay a.replay");
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_str_eq(
        outcome.out,
        text_format("b.replay:3: failed at tick 5: expected keys == 1, but keys is 0\n%s", ok));
    outcome = shell("koma replay c.replay b.replay a.replay");
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, "c.replay:3:3: ");
    ASSERT_HAS(outcome.out, ok);
}

TEST(a_map_is_found_beside_its_replay_or_among_the_bundled_ones)
{
    given(WALK);
    scratch_write("b.replay", "koma-replay 1\nmap walk\n9 end\n");
    ck_assert_int_eq(shell("mkdir sub walk; cd sub; koma replay ../a.replay ../b.replay").status,
                     0);
}

TEST(a_failed_assertion_names_the_replay_the_tick_and_the_maps_line)
{
    given(HEADER "20 end\n");
    scratch_write("yard.map", "koma-map 1\ntile .\nscene a\n|..\non every 7\nassert 1 > 2\nend\n");
    const struct outcome outcome = shell("koma replay a.replay");
    ck_assert_int_eq(outcome.status, 1);
    ASSERT_HAS(outcome.out, "a.replay: yard.map:6: failed at tick 7: ");
}

TEST(a_cut_recording_and_one_of_other_rules_play_with_a_warning)
{
    given_recording(WALK);
    const char *recording = text_of_file(scratch_path("a.replay"));
    scratch_write("cut.replay", text_format("%.*s", (int)strlen(recording) - 12, recording));
    struct outcome outcome = shell("koma replay cut.replay");
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_HAS(outcome.out, "ok, 60 ticks");
    ASSERT_HAS(outcome.err, "warning: the recording ends in the middle");

    scratch_write("old.replay", text_replace(recording, "rules 2\nseed 0", "rules 3\nseed 1"));
    outcome = shell("koma replay old.replay");
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_HAS(outcome.err, "rules 3, and this koma has rules 2");
}

static const struct {
    const char *command, *cause;
} EXCESSES[] = {
    {"koma replay - </dev/zero", "does not begin with"},
    {"cat a.replay /dev/zero | koma replay -", "-:3: a line may have at most"},
    {"dd of=a.replay bs=1048576 seek=385 2>/dev/null; koma replay a.replay", "the limit is"},
    {"yes 'start spawn yard chest' | head -300000 >>a.replay; koma replay a.replay",
     "the limit of"},
};

TEST_EACH(input_past_a_limit_is_refused, LENGTH(EXCESSES))
{
    given(HEADER);
    const struct outcome outcome = shell("%s", EXCESSES[_i].command);
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, EXCESSES[_i].cause);
}

TEST(output_that_cannot_be_written_is_an_error)
{
    given(WALK);
    ck_assert_int_eq(shell("koma replay a.replay --trace >&-").status, 2);
}

/* ---- Traces and screens ---- */

TEST(a_trace_has_a_line_for_tick_0_and_for_each_tick_after_its_views)
{
    given(HEADER "0 +right\n0 view 512 384\n2 -right\n2 view 1000 384\n3 end\n");
    const struct outcome outcome = shell("koma replay a.replay --trace");
    ck_assert_uint_eq(text_count(outcome.out, "\n"), 4);
    ASSERT_HAS(outcome.out, "{\"tick\":0,\"scene\":\"yard\",\"camera\":[-64,-112],");
    ASSERT_HAS(outcome.out,
               "\n{\"tick\":1,\"scene\":\"yard\",\"camera\":[-64,-112],\"actors\":[{\"name\":"
               "\"player\",\"x\":50,\"y\":48,\"vx\":2,\"vy\":0,\"dir\":0,\"id\":0,");
    ASSERT_HAS(outcome.out, "\n{\"tick\":2,\"scene\":\"yard\",\"camera\":[-308,-112],");
    ASSERT_HAS(outcome.out, "}],\"vars\":{\"keys\":0,\"coins\":0},\"message\":null,");
    ASSERT_HAS(outcome.err, "a.replay: ok, 3 ticks");
}

TEST(a_trace_shows_a_message_and_its_choices_as_json)
{
    given(HEADER "0 +down\n30 -down\n31 +action\n32 -action\n120 end\n");
    ASSERT_HAS(last_line(shell("koma replay a.replay --trace").out),
               "\"message\":{\"text\":\"A \\\"key\\\"?\\n\\\\ 鍵\",\"speaker\":\"Sage\","
               "\"complete\":true,\"choices\":[\"Yes\",\"No\"],\"selected\":1}");
}

TEST(until_stops_after_that_ticks_lines_and_never_runs_past_the_end)
{
    given(HEADER "10 expect tick == 0\n");
    ASSERT_HAS(shell("koma replay a.replay --until 9").out, "ok, 9 ticks");
    ASSERT_HAS(shell("koma replay - --until 9 <a.replay").out, "ok, 9 ticks");
    ck_assert_int_eq(shell("koma replay a.replay --until 10").status, 1);
    given(WALK);
    ASSERT_HAS(shell("koma replay a.replay --until 999").out, "ok, 70 ticks");
}

TEST(the_screen_is_the_last_frame_at_the_replays_view)
{
    given(HEADER "0 view 384 160\n0 +right\n8 expect tick == 0\n");
    const struct outcome outcome = shell("koma replay a.replay --screen");
    ck_assert_uint_eq(text_count(outcome.out, "\n"), 10);
    const char *row = strchr(strchr(strchr(outcome.out, '\n') + 1, '\n') + 1, '\n') + 1;
    ck_assert_int_eq(row[64 / 8], '@');
    ASSERT_HAS(outcome.err, "failed at tick 8");
}

/* ---- Standard input ---- */

TEST(a_file_and_the_same_bytes_on_a_pipe_give_the_same_trace)
{
    given_recording(HEADER "seed 3\n0 view 200 100\n0 +right\n60 view 512 100\n130 end\n");
    const char *from_file = shell("koma replay a.replay --trace").out;
    ck_assert_uint_eq(text_count(from_file, "\n"), 131);
    ck_assert_str_eq(shell("cat a.replay | koma replay - --trace").out, from_file);
}

/* Sends some lines, and waits for the trace of that tick. */
static const char *exchange(FILE *to, FILE *from, const char *lines, int tick)
{
    static char line[4096];
    const char *wanted = text_format("{\"tick\":%d,", tick);
    ck_assert(fputs(lines, to) >= 0 && fflush(to) == 0);
    do
        ck_assert(fgets(line, sizeof line, from));
    while (strncmp(line, wanted, strlen(wanted)) != 0);
    return line;
}

TEST(a_bot_sees_each_tick_before_it_sends_that_ticks_input)
{
    given("");
    ck_assert_int_eq(mkfifo(scratch_path("trace"), 0600), 0);
    FILE *to = popen(text_format("cd '%s' && '%s' replay - --trace >trace 2>err", scratch_path(""),
                                 KOMA_PROGRAM),
                     "w");
    FILE *from = fopen(scratch_path("trace"), "r");
    ASSERT_HAS(exchange(to, from, HEADER, 0), "\"x\":48,");
    ASSERT_HAS(exchange(to, from, "0 +right\n1 wait\n", 1), "\"x\":50,");
    ASSERT_HAS(exchange(to, from, "5 -right\n", 5), "\"x\":58,");
    ASSERT_HAS(exchange(to, from, "6 view 1000 384\n", 6), "\"camera\":[-308,");
    exchange(to, from, "7 end\n", 7);
    ck_assert_int_eq(fgetc(from), EOF);
    fclose(from);
    ck_assert_int_eq(pclose(to), 0);
    ASSERT_HAS(text_of_file(scratch_path("err")), "-: ok, 7 ticks");
}

/* ---- Edited maps ---- */

static const struct {
    const char *old, *replacement, *difference;
} EDITS[] = {
    {"dir=0", "dir=0 speed=3", "tick 1 on edited.map: player.x was 50, and is now 51\n"},
    {"|#.o..", "|#.o#.", "tick 20 on edited.map: player.x was 88, and is now 86\n"},
    {"coins += 1", "coins += 2", "tick 9 on edited.map: coins was 1, and is now 2\n"},
    {"  remove self\n", "", "tick 9 on edited.map: coin@80,48 was not there, and is now\n"},
    {"|#.o..", "|#....", "tick 0 on edited.map: coin@80,48 was there, and is not now\n"},
    {"actor cat", "actor dog at=2,2\nactor cat", ": dog was not there, and is now\n"},
    {"circle=10", "circle=10 speed=1", "tick 1 on edited.map: cat."},
    {"gold = 2", "gold = 3", ": player.gold was 2, and is now 3\n"},
    {"go vault", "go yard", ": scene was \"vault\", and is now \"yard\"\n"},
};

TEST_EACH(an_edited_map_is_compared_down_to_the_tick_the_actor_and_the_field, LENGTH(EDITS))
{
    given_recording(HEADER "0 +right\n130 end\n");
    given_edit(EDITS[_i].old, EDITS[_i].replacement);
    const struct outcome outcome = shell("rm yard.map; koma replay a.replay --map edited.map");
    ck_assert_int_eq(outcome.status, 1);
    ASSERT_HAS(outcome.out, EDITS[_i].difference);
}

TEST(an_edit_that_only_renumbers_is_no_difference)
{
    given_recording(HEADER "0 +right\n130 end\n");
    const char *cat = "actor cat at=9,3 circle=10 solid ignore=player move=wander\n";
    const char *edited = text_replace(YARD_MAP, cat, "");
    edited = text_replace(edited, "scene vault", text_format("%sscene vault", cat));
    scratch_write("edited.map", text_replace(edited, "var keys", "var first 7\nvar keys"));
    ASSERT_HAS(shell("koma replay a.replay --map edited.map").out, "a.replay: ok, 130 ticks");
}

TEST(a_map_can_stand_in_for_one_that_is_gone_or_was_never_named)
{
    given(text_replace(WALK, "map yard.map\n", ""));
    scratch_write("b.replay", text_replace(WALK, "yard.map", "gone.map"));
    const struct outcome outcome = shell("koma replay a.replay b.replay --map yard.map");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_uint_eq(text_count(outcome.err, "nothing to compare with"), 1);
}

TEST(update_moves_a_recording_only_if_its_expectations_hold)
{
    given_recording(WALK);
    const char *path = scratch_path("a.replay");
    const char *before = text_of_file(path);
    given_edit("dir=0", "dir=0 speed=3");
    ck_assert_int_eq(shell("koma replay a.replay --map edited.map --update").status, 1);
    ck_assert_str_eq(text_of_file(path), before);

    given_edit("circle=10", "circle=10 speed=1");
    chmod(path, 0640);
    ck_assert_int_eq(shell("koma replay a.replay --map edited.map --update").status, 0);
    ASSERT_HAS(text_of_file(path), "circle=10 speed=1");
    ASSERT_HAS(text_of_file(path), "\n30 expect player.x == 108\n");
    ASSERT_HAS(shell("ls -l a.replay*").out, "-rw-r-----");
    ck_assert_int_eq(shell("koma replay a.replay --map edited.map").status, 0);
    ck_assert_int_eq(shell("koma replay a.replay").status, 0);
}

TEST(an_updated_test_still_fails_when_its_map_is_broken)
{
    given(WALK);
    ASSERT_HAS(shell("koma replay a.replay --update").out, "a.replay: updated, 70 ticks");
    ck_assert_str_eq(text_of_file(scratch_path("a.replay")), WALK);
    scratch_write("yard.map", text_replace(YARD_MAP, "dir=0", "dir=0 speed=3"));
    ck_assert_int_eq(shell("koma replay a.replay").status, 1);
}

TEST(update_changes_nothing_of_a_written_replay_but_its_hashes)
{
    static const char TEXT[] =
        "\xef\xbb\xbf// check this\r\nkoma-replay 1\r\n\r\n  MAP  ./yard.map\r\nrules 99\r\n"
        "0 check 0000000000000000\r\n0 view 512 384\r\n0   CHECK 0000000000000000 \r\n"
        "0 +right\r\n9 wait\r\n30 check 0000000000000000";
    given(TEXT);
    ck_assert_int_eq(shell("koma replay a.replay --map yard.map --update").status, 0);
    const struct outcome verified = shell("koma replay a.replay");
    ASSERT_HAS(verified.out, "ok, 30 ticks");
    ck_assert_str_eq(verified.err, "");
    ck_assert_str_eq(shell("sed -E 's/[0-9a-f]{16}/0000000000000000/' a.replay").out,
                     text_replace(TEXT, "rules 99", text_format("rules %d", KOMA_RULES_VERSION)));
}

static const char *const OLD_MAP_LINES[] = {"map ../yard.map\n", "map gone.map\n", "map walk\n",
                                            ""};

TEST_EACH(update_on_another_map_names_it_from_the_replays_folder, LENGTH(OLD_MAP_LINES))
{
    given(text_format("koma-replay 1\n%s9 check 0000000000000000\n", OLD_MAP_LINES[_i]));
    given_edit("dir=0", "dir=0 speed=3");
    shell("mkdir tests && mv a.replay tests");
    ck_assert_int_eq(shell("koma replay tests/a.replay --map edited.map --update").status, 0);
    ASSERT_HAS(shell("cat tests/a.replay").out, "koma-replay 1\nmap ../edited.map\n9 check ");
    ck_assert_int_eq(shell("koma replay tests/a.replay").status, 0);
}

TEST(help_and_the_version_can_be_asked_for_with_a_command)
{
    ck_assert_str_eq(shell("koma help watch").out, shell("koma watch --help").out);
    ASSERT_HAS(shell("koma replay --version").out, "(rules ");
}

#define TWO_FAILURES HEADER "0 +right\n5 expect keys\n5 expect 1\n30 expect coins == 9\n40 end\n"

TEST(every_failed_expectation_is_reported_and_the_trace_ends_at_the_first)
{
    static const char REPORT[] =
        "a.replay:4: failed at tick 5: expected keys, but keys is 0\n"
        "a.replay:6: failed at tick 30: expected coins == 9, but coins is 1\n";
    given(TWO_FAILURES);
    ck_assert_str_eq(shell("koma replay a.replay").out, REPORT);
    const struct outcome traced = shell("koma replay a.replay --trace");
    ck_assert_int_eq(traced.status, 1);
    ck_assert_str_eq(traced.err, REPORT);
    ASSERT_HAS(last_line(traced.out), "{\"tick\":5,");
    ck_assert_int_eq(shell("koma replay a.replay --update").status, 1);
}

TEST(expect_only_judges_a_recording_on_another_map_by_its_expectations)
{
    given_recording(HEADER "0 +right\n30 expect coins == 1\n200 end\n");
    given_edit("player at=1,1", "player at=1,1 speed=1");
    ck_assert_int_eq(shell("koma replay a.replay --map edited.map").status, 1);
    ck_assert_int_eq(shell("koma replay a.replay --map edited.map --expect-only").status, 0);
    given_edit("set coins += 1", "set coins += 2");
    const struct outcome outcome = shell("koma replay a.replay --map edited.map --expect-only");
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_uint_eq(text_count(outcome.out, "\n"), 1);
    ASSERT_HAS(outcome.out, "coins is 2");
}

TEST(tap_has_a_test_for_each_file_and_no_name_can_pass_for_a_directive)
{
    given(WALK);
    scratch_write("b\\ # TODO\nok", TWO_FAILURES);
    const struct outcome outcome = shell("koma replay --format tap a.replay b* c.replay");
    ck_assert_int_eq(outcome.status, 2);
    ck_assert_str_eq(outcome.err, "");
    ASSERT_HAS(outcome.out, "TAP version 13\n1..3\nok 1 - a.replay\n"
                            "not ok 2 - b\\\\ \\# TODO\\\\x0aok\n# b");
    ASSERT_HAS(outcome.out, "coins is 1\nnot ok 3 - c.replay\n# c.replay: ");
    ck_assert_uint_eq(text_count(outcome.out, "\n# "), 3);
}
