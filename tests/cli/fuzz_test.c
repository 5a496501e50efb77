/* koma fuzz, as a map's author runs it. */
#include "core/base/buffer.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tui/files/bundled.h"

/* Writes room.map: an open scene, and then `statements`. */
static void write_room(int32_t columns, int32_t rows, const char *statements)
{
    struct buffer text = {0};
    buffer_text(&text, "koma-map 1\ntile .\nscene room\n");
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column <= columns; column++)
            buffer_text(&text, column == 0 ? "|" : ".");
        buffer_text(&text, "\n");
    }
    scratch_write("room.map",
                  text_format("%.*s%s", (int)text.bytes.count, text.bytes.at, statements));
    buffer_free(&text);
}

static const char TRAP[] = "player at=1,1\nactor trap at=7,4\non touch\n  assert 1 == 2\nend\n";

static uint32_t input_events_in(const char *name)
{
    const struct outcome outcome =
        shell("grep -Ec '^[0-9]+ ([+-]|pointer|view|choose|restart|strength|skip)' %s", name);
    return (uint32_t)strtoul(outcome.out, NULL, 10);
}

TEST(a_sound_map_passes_and_writes_no_file)
{
    write_room(8, 6, "");
    const struct outcome outcome =
        shell("koma fuzz room.map --runs 5 --ticks 100 -o out.replay && test ! -e out.replay");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_str_eq(outcome.out, "room.map: ok, 5 runs, 500 ticks\n");
    ck_assert_str_eq(outcome.err, "");
}

TEST(success_names_the_scenes_that_no_run_reached)
{
    write_room(
        4, 4,
        "on press action\n  go hall\nend\nscene hall\n|..\nscene attic\n|..\nscene well\n|..\n");
    ASSERT_HAS(shell("koma fuzz room.map --runs 20").out, "\nScenes never reached: attic, well\n");
}

TEST(a_failed_assertion_becomes_a_recording_that_fails_without_the_map)
{
    write_room(10, 6, TRAP);
    const struct outcome found = shell("koma fuzz room.map -o bug.replay");
    ck_assert_int_eq(found.status, 1);
    ASSERT_HAS(found.out, "room.map:13: failed at tick ");
    ASSERT_HAS(found.out, "assertion failed: 1 == 2");

    const struct outcome replayed = shell("rm room.map && koma replay bug.replay");
    ck_assert_int_eq(replayed.status, 1);
    ASSERT_HAS(replayed.out, text_format("%.*s", (int)strcspn(found.out, "\n"), found.out));
}

TEST(without_a_file_the_replay_goes_to_standard_output)
{
    write_room(10, 6, TRAP);
    const struct outcome found = shell("koma fuzz room.map >bug.replay");
    ck_assert_int_eq(found.status, 1);
    ASSERT_HAS(found.err, "room.map:13: failed at tick ");
    ck_assert_int_eq(shell("koma replay bug.replay").status, 1);
    write_room(10, 6, text_replace(TRAP, "1 == 2", "1 == 1"));
    ck_assert_int_eq(shell("koma replay bug.replay").status, 0);
}

/* Each leaves a finding in tests/bug.replay. */
static const char *const WAYS_TO_KEEP[] = {
    "koma fuzz room.map >tests/bug.replay",
    "koma fuzz room.map | cat >tests/bug.replay",
    "koma fuzz \"$PWD/room.map\" >tests/bug.replay",
    "cd tests && koma fuzz ../room.map >bug.replay",
    "mkdir -p a/b && rmdir tests && ln -s a/b tests && koma fuzz room.map >tests/bug.replay",
    "mkdir test && mv room.map test && koma fuzz test/room.map >tests/bug.replay",
    "mv room.map 'tests/\"a\\ ' && koma fuzz 'tests/\"a\\ ' >tests/bug.replay",
    "mv room.map 'two\nlines' && koma fuzz two?lines >tests/bug.replay",
    "mv room.map walk && koma fuzz walk >tests/bug.replay",
};

TEST_EACH(a_printed_replay_finds_its_map_from_another_folder, LENGTH(WAYS_TO_KEEP))
{
    write_room(10, 6, TRAP);
    shell("mkdir tests && %s", WAYS_TO_KEEP[_i]);
    ASSERT_HAS(shell("koma replay tests/bug.replay").out, "assertion failed: 1 == 2");
}

TEST(a_redirected_replay_moves_with_its_project)
{
    write_room(10, 6, TRAP);
    shell("mkdir -p old/tests && mv room.map old && koma fuzz old/room.map >old/tests/bug.replay");
    ASSERT_HAS(shell("mv old new && koma replay new/tests/bug.replay").out, "assertion failed");
}

static const char *const MODELS[] = {"walk", "grid", "accel", "thrust"};

TEST_EACH(reaching_a_spot_in_an_open_room_shrinks_to_four_events, LENGTH(MODELS))
{
    write_room(40, 30,
               text_format("on every 1\n  assert not (player.column == 33 and player.row == 21)\n"
                           "end\nplayer at=2,2 move=%s\n",
                           MODELS[_i]));
    for (int32_t seed = 0; seed < 3; seed++) {
        ck_assert_int_eq(shell("koma fuzz room.map --seed %d -o bug.replay --force", seed).status,
                         1);
        ck_assert_uint_le(input_events_in("bug.replay"), 4);
        ck_assert_int_eq(shell("koma replay bug.replay").status, 1);
    }
}

TEST(a_fault_behind_three_keys_is_found_and_shrunk)
{
    /* No single run is long enough to visit all three. */
    write_room(30, 30,
               "var keys\nplayer at=1,1\n"
               "actor at=26,3 circle=40\non touch\n  set keys = max(keys, 1)\nend\n"
               "actor at=4,27 circle=40\non touch\n  if keys == 1\n    set keys = 2\n  end\nend\n"
               "actor at=25,24 circle=40\non touch\n  assert keys < 2\nend\n");
    ck_assert_int_eq(shell("koma fuzz room.map --ticks 200 -o bug.replay").status, 1);
    ck_assert_uint_le(input_events_in("bug.replay"), 24);
}

TEST(shrinking_keeps_to_the_fault_that_was_found)
{
    /* Fewer events would do to fail the first assertion. */
    write_room(6, 6,
               "var lefts\nvar actions\non press left\n  set lefts += 1\nend\n"
               "on press action\n  set actions += 1\n  assert actions < 9 or lefts > 0\n"
               "  assert actions < 9\nend\n");
    const struct outcome outcome = shell("koma fuzz room.map");
    ASSERT_HAS(outcome.err, "assertion failed: actions < 9, but");
    ck_assert_uint_eq(text_count(outcome.out, "+left"), 1);
    ck_assert_uint_eq(text_count(outcome.out, "+action"), 9);
}

TEST(a_scene_that_play_cannot_reach_is_fuzzed_from_its_own_start)
{
    write_room(4, 4,
               "var keys\nvar coins\nscene vault\n|.........\nplayer at=0,0\n"
               "actor at=8,0\non touch\n  assert keys + coins < 5\nend\n");
    ck_assert_int_eq(shell("koma fuzz room.map --runs 20 --scene vault --set keys=2").status, 0);
    const char *command = "koma fuzz room.map --set keys=2 --scene vault --set coins=3";
    ck_assert_int_eq(shell("%s >short.replay", command).status, 1);
    ck_assert_int_eq(shell("%s -o recorded.replay", command).status, 1);
    ck_assert_uint_eq(
        text_count(shell("koma replay short.replay recorded.replay").out, "assertion failed"), 2);
}

TEST(a_runaway_script_is_a_finding)
{
    write_room(6, 6, "on press dash\n  while 1\n  end\nend\n");
    const struct outcome outcome = shell("koma fuzz room.map");
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_str_eq(outcome.out, "koma-replay 1\nmap room.map\n0 +dash\n1 end\n");
}

TEST(one_seed_always_finds_the_same_and_another_does_not)
{
    write_room(10, 6, TRAP);
    const char *first = shell("koma fuzz room.map --seed 5 2>&1").out;
    ck_assert_str_eq(shell("koma fuzz room.map --seed 5 2>&1").out, first);
    ck_assert_str_ne(shell("koma fuzz room.map --seed 6 2>&1").out, first);
}

TEST(an_existing_output_is_refused_unless_forced)
{
    write_room(10, 6, TRAP);
    const char *path = scratch_write("bug.replay", "precious");
    ck_assert_int_eq(shell("koma fuzz room.map -o bug.replay").status, 2);
    ck_assert_str_eq(text_of_file(path), "precious");
    ck_assert_int_eq(shell("koma fuzz room.map -o bug.replay --force").status, 1);
    ASSERT_HAS(text_of_file(path), "koma-replay 1\n");
}

TEST(a_finding_is_not_lost_when_its_file_cannot_be_written)
{
    write_room(10, 6, TRAP);
    const struct outcome outcome = shell("koma fuzz room.map -o nowhere/bug.replay");
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, "nowhere/bug.replay");
    ASSERT_HAS(outcome.out, "koma-replay 1\nmap room.map\n");
}

static const char *const MISUSES[] = {"",
                                      "missing.map",
                                      "bad.map",
                                      "room.map room.map",
                                      "room.map --runs 0",
                                      "room.map --scene nowhere",
                                      "room.map --set keys",
                                      "room.map --set nothing=1",
                                      "room.map --runs many",
                                      "room.map --seed -1",
                                      "room.map --ticks 99999999"};

TEST_EACH(bad_usage_and_bad_maps_give_status_two, LENGTH(MISUSES))
{
    write_room(4, 4, "");
    scratch_write("bad.map", "koma-map 1\nnonsense\n");
    const struct outcome outcome = shell("koma fuzz %s", MISUSES[_i]);
    ck_assert_int_eq(outcome.status, 2);
    ck_assert_str_eq(outcome.out, "");
    ck_assert_str_ne(outcome.err, "");
}

TEST(the_bundled_maps_stand_up_to_random_play)
{
    for (const koma_bundled_map *map = BUNDLED_MAPS; map->name; map++) {
        const struct outcome outcome = shell("koma fuzz %s --runs 60", map->name);
        ck_assert_msg(outcome.status == 0, "%s%.2000s", outcome.err, outcome.out);
    }
}

/* From the first `start` in the page to the end of its block. */
static const char *example_from(const char *start)
{
    const char *page = text_of_file("docs/fuzzing.md");
    ASSERT_HAS(page, start);
    const char *text = strstr(page, start);
    return text_format("%.*s", (int)(strstr(text, "```") - text), text);
}

TEST(the_manuals_example_fails_as_it_says)
{
    scratch_write("vault.map", example_from("koma-map 1\n"));
    scratch_write("bug.replay", example_from("koma-replay 1\n"));
    ASSERT_HAS(shell("koma fuzz vault.map").err, "assertion failed: keys > 0");
    ASSERT_HAS(shell("koma replay bug.replay").out, "assertion failed: keys > 0");
}

TEST(any_number_of_jobs_finds_the_same_failure)
{
    write_room(90, 60, "player at=1,1\nactor at=86,57\non touch\n  assert 1 == 2\nend\n");
    const struct outcome one = shell("koma fuzz room.map --ticks 200 --runs 9000 --jobs 1");
    const struct outcome three = shell("koma fuzz room.map --ticks 200 --runs 9000 --jobs 3");
    ck_assert_int_eq(one.status, 1);
    /* The first rounds have a single run. */
    ck_assert_int_gt(strtol(strstr(one.err, "in run ") + strlen("in run "), NULL, 10), 32);
    ck_assert_str_eq(one.err, three.err);
    ck_assert_str_eq(one.out, three.out);
}

static const char *shrunk_with_seats(const char *statements)
{
    write_room(8, 6, text_format("%splayers 9\n", statements));
    const struct outcome outcome = shell("koma fuzz room.map --seed 1 -o out.replay --force");
    ck_assert_msg(outcome.status == 1, "%s", outcome.err);
    ASSERT_HAS(shell("koma replay out.replay").out, "failed at tick");
    return shell("cat out.replay").out;
}

TEST(a_fault_that_needs_a_second_player_shrinks_to_the_second_seat)
{
    ASSERT_HAS(shrunk_with_seats("on press dash\n  assert player.seat == 1\nend\n"),
               "\n0 @2 +dash\n1 end\n");
}

TEST(a_fault_that_needs_no_company_shrinks_to_one_player)
{
    ASSERT_HAS(shrunk_with_seats("on press dash\n  assert false\nend\n"),
               "|players 9\n0 +dash\n1 end\n");
}

TEST(players_quit_and_come_back_at_random)
{
    const char *found = shrunk_with_seats("player\nvar self.comings\non join\n  set self.comings "
                                          "+= 1\n  assert self.comings < 2\nend\n");
    ASSERT_HAS(found, " quit ");
    ASSERT_HAS(found, " \"Ann\"\n");
}
