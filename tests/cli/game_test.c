/* Programs that are built on koma_main, and how their files stay apart from koma's. */
#include "core/base/array.h"
#include "tests/support/faller.h"
#include "tests/support/pty.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/yard.h"

#define FALL "koma-replay 1\n0 +right\n20 expect age == 20 and player.y == 36\n70 end\n"

/* Puts the three games of faller_game.c in the folder, with a recording of faller and one of koma.
 * So `faller` is a file there too, as a game's program often is. */
static void given_games(void)
{
    scratch_write("faller.replay", FALL);
    scratch_write("faller.map", FALLER_MAP);
    scratch_write("yard.map", YARD_MAP);
    scratch_write("plain.replay", "koma-replay 1\nmap yard.map\n0 +right\n70 end\n");
    const struct outcome made =
        shell("for name in faller rival lawn; do\n"
              "  ln -s \"$(dirname '%s')/tests/cli/faller_game\" $name\n"
              "done\n"
              "./faller replay faller.replay --embed && koma replay plain.replay --embed",
              KOMA_PROGRAM);
    ck_assert_msg(made.status == 0, "%s%s", made.out, made.err);
}

static const char *output_of(const char *command)
{
    const struct outcome outcome = shell("%s", command);
    ck_assert_msg(outcome.status == 0, "%s: %s%s", command, outcome.out, outcome.err);
    return outcome.out;
}

static struct pty *start(const char *program, const char *const *arguments)
{
    return pty_start(&(struct pty_def){
        .program = program,
        .arguments = arguments,
        .environment = PTY_LIST(text_format("XDG_STATE_HOME=%s", scratch_path("state")))});
}

static void play_until(const char *program, const char *const *arguments, const char *text)
{
    struct pty *pty = start(program, arguments);
    pty_wait_for(pty, text);
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);
}

TEST(help_versions_and_errors_use_the_games_name)
{
    given_games();
    const char *help = output_of("./faller --help");
    ASSERT_HAS(help, "Usage: faller [COMMAND]");
    ASSERT_HAS(help, "Bundled maps: second\n");
    ck_assert(!strstr(help, "koma") && !strstr(help, "village"));
    ASSERT_HAS(output_of("./faller check --help"), "Usage: faller check [MAP]...\n");
    ASSERT_HAS(output_of("./faller --version"), "faller 2.5, on koma " KOMA_VERSION);
    ASSERT_HAS(output_of("./lawn --version"), "lawn, on koma " KOMA_VERSION);
    ASSERT_HAS(shell("./faller play --nonsense").err, "Try 'faller play --help'");
    ASSERT_HAS(shell("./faller nonsense").err, "say 'faller play MAP'");
    ASSERT_HAS(shell("./faller play village").err, "the bundled maps are second\n");
    ck_assert(!strstr(shell("./rival play village").err, "bundled"));
}

TEST(every_map_defaults_to_the_games_own_and_others_get_its_rules)
{
    given_games();
    ck_assert_str_eq(output_of("./faller check"), "faller: ok, 1 scene, 1 actor\n");
    ASSERT_HAS(output_of("./faller check second"), "second: ok, 2 scenes");
    ASSERT_HAS(output_of("./faller check faller.map"), "faller.map: ok");
    ASSERT_HAS(output_of("./faller fuzz --runs 3"), "faller: ok, 3 runs");
    ASSERT_HAS(shell("koma check").err, "missing MAP");
}

static const char *const OWN_HEADERS[] = {"", "game faller\n", "map faller\n", "map second\n",
                                          "map faller.map\ngame faller\n"};

TEST_EACH(a_handwritten_replay_is_the_games_own, LENGTH(OWN_HEADERS))
{
    given_games();
    scratch_write("a.replay", text_replace(FALL, "0 +", text_format("%s0 +", OWN_HEADERS[_i])));
    ASSERT_HAS(output_of("./faller replay a.replay"), "a.replay: ok, 70 ticks");
    ASSERT_HAS(output_of("./faller replay - <a.replay"), "-: ok, 70 ticks");
}

TEST(a_games_recording_names_it_and_runs_in_its_commands)
{
    given_games();
    ASSERT_HAS(text_of_file(scratch_path("faller.replay")), "koma-replay 1\ngame faller\n");
    ASSERT_HAS(output_of("./faller replay faller.replay --map faller.map"), "ok, 70 ticks");
    ASSERT_HAS(output_of("./faller export faller.replay -o -"), "\"faller\"");
    play_until(scratch_path("faller"), PTY_LIST("watch", scratch_path("faller.replay")), "age 70");
}

TEST(a_fault_that_fuzzing_finds_is_a_replay_of_the_game)
{
    given_games();
    ck_assert_int_eq(shell("./faller fuzz --set reach=20 -o found.replay").status, 1);
    ASSERT_HAS(shell("./faller replay found.replay").out, "failed at tick");
    ASSERT_HAS(shell("koma replay found.replay").err, "the game \"faller\"");
}

TEST(what_a_game_prints_of_a_finding_loads_from_any_folder)
{
    given_games();
    shell("mkdir tests; cp faller.map tests/faller\n"
          "./faller fuzz --set reach=20 >tests/own.replay\n"
          "./faller fuzz faller.map --set reach=20 >tests/file.replay\n"
          "./faller fuzz tests/faller --set reach=20 >tests/namesake.replay");
    ck_assert_uint_eq(text_count(shell("./faller replay tests/*.replay").out, "failed at tick"), 3);
    ck_assert_str_eq(output_of("grep -h ^map tests/*.replay"),
                     "map ../faller.map\nmap ./faller\nmap faller\n");
}

/* Each takes the name of a replay and that of a map. */
static const char *const READERS[] = {
    "replay $r",
    "replay - <$r",
    "replay $r --update",
    "replay $r --map $m",
    "replay $r --map yard.map",
    "replay - --map yard.map <$r",
    "watch $r",
    "export $r -o -",
    "play --from $r",
    "play $m --from $r",
};

static void assert_refused(const char *program, const char *command, const char *name,
                           const char *cause)
{
    const struct outcome outcome = shell("r=%s.replay m=faller.map; %s %s", name, program, command);
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, cause);
    ck_assert_msg(text_count(outcome.err, "\n") == 1, "%s", outcome.err);
    ck_assert_str_eq(outcome.out, "");
}

TEST_EACH(only_the_program_that_made_a_recording_runs_it, LENGTH(READERS))
{
    static const char CAUSE[] =
        ":2: this is a replay of the game \"faller\", which has rules in C; "
        "it needs that game's own program";
    given_games();
    assert_refused("koma", READERS[_i], "faller", CAUSE);
    assert_refused("./rival", READERS[_i], "faller", CAUSE);
    assert_refused("./lawn", READERS[_i], "faller", CAUSE);
    assert_refused("./faller", READERS[_i], "plain", "recorded with no rules in C");
}

TEST(a_game_with_no_rules_shares_recordings_with_koma)
{
    given_games();
    ASSERT_HAS(output_of("./lawn replay plain.replay"), "ok, 70 ticks");
    scratch_write("a.replay", "koma-replay 1\n9 end\n");
    ASSERT_HAS(output_of("./lawn replay a.replay --embed >/dev/null && koma replay a.replay"),
               "ok, 9 ticks");
}

TEST(a_game_plays_records_and_continues_its_own_map)
{
    given_games();
    const char *faller = scratch_path("faller");
    play_until(faller, PTY_LIST("--set", "age=5000", "--record", scratch_path("a.replay")),
               "age 5");
    ASSERT_HAS(output_of("./faller replay a.replay"), "a.replay: ok");
    play_until(faller, PTY_LIST("--continue"), "age 5");
    ASSERT_HAS(output_of("cat state/koma/games/faller/faller.*.replay"), "start var age 5000\n");
}

TEST(saved_games_of_one_map_are_kept_apart_by_program)
{
    given_games();
    const char *const programs[] = {KOMA_PROGRAM, scratch_path("faller"), scratch_path("rival"),
                                    scratch_path("lawn")};
    for (size_t i = 0; i < LENGTH(programs); i++)
        play_until(programs[i], PTY_LIST("play", scratch_path("yard.map"), "--continue"),
                   "There is no saved game");
    ck_assert_str_eq(output_of("cd state; find . -name '*.replay' -exec dirname {} \\; | sort"),
                     "./koma\n./koma/games/faller\n./koma/games/lawn\n./koma/games/rival\n");
}

TEST(a_save_from_before_a_game_had_rules_goes_on_under_them)
{
    given_games();
    play_until(scratch_path("faller"), PTY_LIST("play", scratch_path("yard.map"), "-c"),
               "There is");
    output_of("cp plain.replay state/koma/games/faller/*.replay");
    play_until(scratch_path("faller"), PTY_LIST("play", scratch_path("yard.map"), "-c"),
               "The rules have changed");
}
