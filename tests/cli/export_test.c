/* koma export, and the asciicast files that it writes. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/emulator.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const char MAP[] =
    "koma-map 1\ntitle \"A \\\"quoted\\\" name\"\ntile . color=green\n|, 草\n| \\\n"
    "tile # solid color=bright-red background=blue bold\nscene s\n"
    "|################\n|#..............#\n|#..............#\n|#..............#\n"
    "|#..............#\n|#..............#\n|#..............#\n|################\n"
    "on every 150\nsay \"猫#[1,ねこ] e\u0301\"\nend\n";

static void write_replay(const char *events)
{
    scratch_write("a.map", MAP);
    scratch_write("a.replay", text_format("koma-replay 1\nmap a.map\n0 view 328 160\n0 +action\n"
                                          "1 -action\n2 +right\n2 +down\n%s",
                                          events));
}

/* Gives the emulator the JSON string at `at`, and returns what follows the string. */
static const char *feed_string(struct emulator *emulator, const char *at)
{
    struct buffer bytes = {0};
    for (; *at != '"'; at++) {
        char byte = *at;
        if (byte == '\\' && *++at == 'u') {
            byte = (char)strtol((char[]){at[1], at[2], at[3], at[4], '\0'}, NULL, 16);
            at += 4;
        } else if (byte == '\\') {
            byte = strchr("n\nr\rb\b\"\"\\\\", *at)[1];
        }
        /* A player may leave its terminal turning line feeds into new lines, or not. */
        if (byte == '\n' && emulator->columns > 80)
            buffer_text(&bytes, "\r");
        buffer_add(&bytes, &byte, 1);
    }
    emulator_write(emulator, bytes.bytes.at, bytes.bytes.count);
    buffer_free(&bytes);
    return at + 1;
}

/* Plays a cast's events up to a tick, and returns the time of the last of them in seconds. */
static double play_cast(struct emulator *emulator, const char *cast, int tick)
{
    static const char OUTPUT[] = ", \"o\", \"";
    ck_assert_ptr_null(strchr(cast, '\033'));
    double last = 0;
    for (const char *line = strchr(cast, '\n') + 1; *line; line += strlen("]\n")) {
        char *rest = NULL;
        const double time = strtod(line + 1, &rest);
        ck_assert(line[0] == '[' && time >= last && strncmp(rest, OUTPUT, strlen(OUTPUT)) == 0);
        if (time > tick / 60.0)
            break;
        last = time;
        line = feed_string(emulator, rest + strlen(OUTPUT));
    }
    return last;
}

static const int TICKS[] = {0, 2, 50, 120, 160, 200};

TEST_EACH(a_cast_shows_at_each_moment_what_the_screen_option_prints, LENGTH(TICKS))
{
    write_replay("200 end\n");
    ck_assert_int_eq(shell("LC_ALL=C NO_COLOR=1 koma export a.replay -o a.cast").status, 0);
    const char *cast = text_of_file(scratch_path("a.cast"));
    ASSERT_HAS(cast, "{\"version\": 2, \"width\": 41, \"height\": 10, "
                     "\"title\": \"A \\\"quoted\\\" name\"");
    struct emulator emulator;
    emulator_open(&emulator, 41, 10);
    play_cast(&emulator, cast, TICKS[_i]);
    const char *screen = shell("koma replay a.replay --screen --until %d", TICKS[_i]).out;
    ck_assert_str_eq(emulator_text(&emulator), screen);
    emulator_close(&emulator);
}

/* In a terminal of the cast's size, and in a larger one. */
TEST_EACH(a_cast_of_a_scrolling_world_shifts_the_picture_and_shows_the_right_frames, 2)
{
    scratch_write("a.replay", text_of_file("tests/village/keys.replay"));
    const char *cast = shell("koma export a.replay -o - --until 3000").out;
    ASSERT_HAS(cast, "\\u001b[P");
    ASSERT_HAS(cast, "\\u001b[@");
    ASSERT_HAS(cast, "\\u001bM");
    for (int tick = 300; tick <= 3000; tick += 338) {
        struct emulator emulator;
        emulator_open(&emulator, 80 + 9 * _i, 24 + 3 * _i);
        play_cast(&emulator, cast, tick);
        const char *screen = shell("koma replay a.replay --screen --until %d", tick).out;
        ck_assert_str_eq(emulator_text(&emulator), text_format("%s%s", screen, _i ? "\n\n\n" : ""));
        emulator_close(&emulator);
    }
}

static const char *const DEPTHS[][2] = {
    {"", "[38;2;255;232;96;48;2;40;88;140m"},
    {"--colors 256", "[38;5;220;48;5;24m"},
    {"--colors 16", "[93;44m"},
};

TEST_EACH(a_cast_has_24_bits_unless_fewer_are_asked_for, LENGTH(DEPTHS))
{
    scratch_write("b.map",
                  "koma-map 1\ntile x color=#ffe860 background=#28588c\nscene s\n|xxx\n|xxx\n");
    scratch_write("b.replay", "koma-replay 1\nmap b.map\n1 end\n");
    ASSERT_HAS(shell("koma export b.replay -o - %s", DEPTHS[_i][0]).out, DEPTHS[_i][1]);
    ck_assert_ptr_null(strstr(shell("koma export b.replay -o - --colors 0").out, "[3"));
    ASSERT_HAS(shell("koma export b.replay -o - --colors 8").err, "0, 16, 256 or true");
}

static const char *const ENVIRONMENTS[] = {
    "TERM=vt100 LC_ALL=C NO_COLOR=1",
    "TERM=dumb LC_ALL=xx_XX.UTF-8 LINES=3 COLUMNS=99999",
    "TERM= TERMINFO=/nowhere TERMINFO_DIRS=/nowhere NCURSES_NO_PADDING=1",
    "TERM=tmux-256color LC_ALL=C.UTF-8 NCURSES_ASSUMED_COLORS=1,2",
};

TEST_EACH(a_cast_is_the_same_in_any_environment, LENGTH(ENVIRONMENTS))
{
    write_replay("200 end\n");
    const struct outcome outcome =
        shell("koma export a.replay -o a.cast && %s koma export a.replay -o - | cmp - a.cast",
              ENVIRONMENTS[_i]);
    ck_assert_int_eq(outcome.status, 0);
    /* An installed xterm entry would have brought the alternate screen. */
    ck_assert_ptr_null(strstr(text_of_file(scratch_path("a.cast")), "?1049"));
}

TEST(a_signal_ends_an_export_as_it_does_any_command)
{
    scratch_write("a.replay", text_of_file("tests/village/keys.replay"));
    /* The pipe holds the export up, so that the signal arrives in its middle. */
    const struct outcome outcome =
        shell("mkfifo pipe && { '" KOMA_PROGRAM "' export a.replay -o - >pipe & } && "
              "{ dd bs=1 count=999 && kill -TERM $! && cat; } <pipe >rest; wait $!");
    ck_assert_int_eq(outcome.status, 128 + SIGTERM);
}

TEST(a_cast_that_is_cut_short_leaves_the_whole_terminal_scrolling)
{
    scratch_write("a.replay", text_of_file("tests/village/keys.replay"));
    struct emulator emulator;
    emulator_open(&emulator, 80, 30);
    play_cast(&emulator, shell("koma export a.replay -o - --until 3000").out, 2000);
    static const char SHELL[] = "\033[24H\n\n\nprompt";
    emulator_write(&emulator, SHELL, strlen(SHELL));
    ck_assert_int_eq(emulator_find(&emulator, "prompt").row, 26);
    emulator_close(&emulator);
}

TEST(a_cast_has_colours_and_gives_the_cursor_back)
{
    write_replay("20 end\n");
    struct emulator emulator;
    emulator_open(&emulator, 41, 10);
    const double end = play_cast(&emulator, shell("koma export a.replay -o -").out, 1000);
    ck_assert_double_eq_tol(end, 80 / 60.0, 0.001);
    const VTermScreenCell wall = emulator_cell(&emulator, 0, 0);
    ck_assert(wall.fg.indexed.idx == 9 && wall.bg.indexed.idx == 4 && wall.attrs.bold);
    const VTermPos at = emulator_find(&emulator, "草");
    const VTermScreenCell grass = emulator_cell(&emulator, at.col, at.row);
    ck_assert(grass.fg.indexed.idx == 2 && VTERM_COLOR_IS_DEFAULT_BG(&grass.bg) &&
              !grass.attrs.bold);
    ck_assert(!emulator.cursor_hidden);
    emulator_close(&emulator);
}

TEST(idle_time_takes_no_space)
{
    write_replay("2000 end\n");
    const struct outcome idle =
        shell("koma export a.replay -o - --start 1000 --columns 30 --rows 7");
    ASSERT_HAS(idle.out, "\"width\": 30, \"height\": 7");
    /* The header, then the events that set up, draw and end. */
    ck_assert_uint_eq(text_count(idle.out, "\n"), 4);
}

TEST(a_replay_that_fails_is_written_whole_with_status_1)
{
    write_replay("10 expect player.x == 0\n120 end\n");
    const struct outcome outcome = shell("koma export a.replay -o -");
    ck_assert_int_eq(outcome.status, 1);
    ASSERT_HAS(outcome.err, "a.replay:8: failed at tick 10");
    ASSERT_HAS(outcome.out, "[3.0000, ");
}

static const char *const REFUSALS[][2] = {
    {"a.replay", "-o FILE"},
    {"a.replay -o old.cast", "--force"},
    {"a.replay -o ./a.replay --force", "overwrite the replay"},
    {"a.replay -o b.cast --start 21", "tick 20"},
    {"a.replay -o b.cast --start 9 --until 8", "--until"},
    {"a.replay -o b.cast --fps 0", "--fps"},
    {"a.replay -o missing/b.cast", "cannot write"},
    {"missing.replay -o b.cast", "missing.replay"},
};

TEST_EACH(bad_usage_is_refused_and_no_file_is_touched, LENGTH(REFUSALS))
{
    write_replay("20 end\n");
    scratch_write("old.cast", "");
    const struct outcome outcome = shell("koma export %s", REFUSALS[_i][0]);
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, REFUSALS[_i][1]);
    ck_assert_int_eq(shell("koma replay a.replay && test ! -e b.cast").status, 0);
}
