/* The bundled maps, and the bundled game above all. The replays in tests/village are written in
 * steps, and must outlive edits of its text. Those in rules-1 are stored data, and stay as they
 * are.
 */
#include <limits.h>

#include "core/base/array.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum {
    SEEDS = 5,
    COVERAGE_MIN_PERCENT = 95,
};

static const char *const MAPS[] = {"accel",  "chase",    "grid",    "heading", "platform", "shapes",
                                   "thrust", "velocity", "village", "walk",    "wander"};

/* Returns the last frame. */
static const char *verify(const char *replay)
{
    scratch_write("game.replay", replay);
    const struct outcome run = shell("koma replay game.replay --screen");
    ck_assert_msg(run.status == 0, "%s%.3000s", run.err, run.out);
    return run.out;
}

/* Runs every replay of tests/village under a seed, with more options. */
static struct outcome verify_all(int seed, const char *options)
{
    char folder[PATH_MAX];
    ck_assert_ptr_nonnull(realpath("tests/village", folder));
    const struct outcome run = shell("for file in '%s'/*.replay; do"
                                     "  sed '1a\\\nseed %d\n' \"$file\" >\"${file##*/}\";"
                                     "done; koma replay *.replay %s",
                                     folder, seed, options);
    ck_assert_msg(run.status == 0, "%s%.3000s", run.err, run.out);
    ASSERT_HAS(run.out, "keys.replay: ok");
    return run;
}

TEST(the_game_can_be_finished_one_key_at_a_time)
{
    const char *replay = text_of_file("tests/village/keys.replay");
    ASSERT_HAS(verify(replay), "nearer December");
    const struct outcome presses = shell("koma replay game.replay --embed >/dev/null && "
                                         "sed -n 's/^[0-9]* \\([-+]\\)/\\1/p' game.replay");
    ck_assert_uint_gt(text_count(presses.out, "+"), 50);
    ck_assert_uint_eq(text_count(presses.out, "pointer"), 0);
    for (const char *line = presses.out; *line; line = strchr(line, '\n') + 1)
        ck_assert_msg(*line != '+' || strchr(line, '\n')[1] == '-', "two are held: %.40s", line);
}

TEST(the_game_can_be_finished_by_clicks_alone_and_the_choice_changes_the_ending)
{
    const char *replay = text_of_file("tests/village/clicks.replay");
    ck_assert_uint_eq(text_count(replay, "tap ") + text_count(replay, "hold "), 0);
    ASSERT_HAS(verify(replay), "somebody is waving");
}

TEST_EACH(the_replays_hold_under_other_seeds, SEEDS)
{
    verify_all(_i + 1, "");
}

TEST(the_replays_hold_after_a_sentence_is_added_to_every_page)
{
    const char *map = text_of_file("maps/village.map");
    scratch_write("village.map", map);
    shell("sed -E 's/^( *(say|choose) [^\"]*\"([^\"\\\\]|\\\\.)*)\"/\\1 Well, well.\"/' "
          "village.map >wordy.map");
    ck_assert_uint_eq(text_count(text_of_file(scratch_path("wordy.map")), " Well, well.\""),
                      text_count(map, "  say ") + text_count(map, "  choose "));
    verify_all(0, "--map wordy.map --expect-only");
}

TEST(the_replays_run_nearly_every_line_of_the_scripts)
{
    const char *summary = verify_all(0, "--coverage lcov.info").err;
    ck_assert_msg(strtol(strchr(summary, ' '), NULL, 10) >= COVERAGE_MIN_PERCENT, "%.3000s",
                  summary);
    ck_assert_msg(!strstr(summary, "never reached"), "%.3000s", summary);
}

/* The file `village` beside them is the map that they were played on. */
TEST(the_playthroughs_of_rules_1_still_finish_their_game)
{
    scratch_write("village", text_of_file("tests/village/rules-1/village"));
    ASSERT_HAS(verify(text_of_file("tests/village/rules-1/keys.replay")), "nearer December");
    ASSERT_HAS(verify(text_of_file("tests/village/rules-1/clicks.replay")), "somebody is waving");
}

TEST(the_ending_gives_the_time_taken_and_no_objective)
{
    const char *screen = verify("koma-replay 1\nmap village\nstart scene wednesday\n"
                                "dismiss\n7500 click mayor\ndismiss\n");
    ASSERT_HAS(screen, "Time taken: nine days, 2 min and");
    ck_assert_ptr_null(strstr(screen, "Deliver"));
}

static const char *const STILL_SCENES[] = {"village", "bakery", "workshop", "summit"};

TEST_EACH(where_time_stands_still_nothing_is_sent, LENGTH(STILL_SCENES))
{
    scratch_write(
        "still.replay",
        text_format("koma-replay 1\nmap village\nstart scene %s\n900 end\n", STILL_SCENES[_i]));
    const char *count = "koma export still.replay -o - --columns 200 --rows 50 --start 60";
    ck_assert_str_eq(shell("%s | wc -l", count).out, shell("%s --until 61 | wc -l", count).out);
}

TEST(no_cheese_is_drawn_in_a_wall)
{
    scratch_write("dairy.replay", "koma-replay 1\nmap village\nstart scene dairy\n");
    const struct outcome rows =
        shell("for tick in $(seq 40 3 340); do"
              "  { cat dairy.replay; echo $tick end; } >at.replay;"
              "  koma replay at.replay --screen | grep -nF -e '/><' -e '\\##/';"
              "done | cut -d: -f1 | sort -nu | sed -n '1p;$p'");
    char *rest = NULL;
    /* The floor takes these lines of the screen. */
    ck_assert_int_eq(strtol(rows.out, &rest, 10), 6);
    ck_assert_int_le(strtol(rest, NULL, 10), 19);
}

TEST_EACH(a_bundled_map_survives_random_play, LENGTH(MAPS))
{
    const struct outcome fuzz = shell("koma fuzz %s --runs 20", MAPS[_i]);
    ck_assert_msg(fuzz.status == 0, "%s", fuzz.err);
}

TEST_EACH(a_bundled_map_has_no_mistakes, LENGTH(MAPS))
{
    const struct outcome check = shell("koma check %s", MAPS[_i]);
    ck_assert_msg(check.status == 0, "%s", check.err);
    ck_assert_str_eq(check.err, "");
}
