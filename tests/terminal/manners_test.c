/* How a game shares its terminal: signals, suspending, hangups, odd terminals, and guests. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/playing.h"
#include "tests/support/test.h"
#include "tui/play/loop.h"

static void assert_left_as_found(struct pty *pty)
{
    pty_pump(pty, 0);
    ck_assert(pty_is_restored(pty));
    ck_assert_uint_eq(pty_leftovers(pty), 0);
}

static void quit(struct pty *pty)
{
    ck_assert_int_eq(pty_quit(pty), 0);
    assert_left_as_found(pty);
    pty_close(pty);
}

static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1};

TEST_EACH(a_signal_ends_the_game_with_the_terminal_restored_and_the_recording_whole,
          LENGTH(ENDINGS))
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){.kitty = true});
    ck_assert(!pty_is_restored(pty));
    kill(pty->child, ENDINGS[_i]);
    ck_assert_int_eq(pty_wait_exit(pty), 128 + ENDINGS[_i]);
    assert_left_as_found(pty);
    pty_close(pty);
    playing_verify();
}

static const int CRASHES[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL};

TEST_EACH(a_crash_restores_the_terminal, LENGTH(CRASHES))
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){.kitty = true});
    kill(pty->child, CRASHES[_i]);
    ck_assert_int_ne(pty_wait_exit(pty), 0);
    ck_assert(pty_is_restored(pty));
    pty_close(pty);
}

static void show_a_frame(struct loop *loop)
{
    while (loop_next(loop).kind != TURN_DRAW)
        continue;
    loop_present(loop, NULL);
}

static void loop_until_the_end(void)
{
    struct loop *loop = loop_open(NULL, NULL);
    show_a_frame(loop);
    while (loop_next(loop).kind != TURN_QUIT)
        continue;
    loop_close(loop);
    loop_exit();
}

/* Asks the system, so that no list of signals can fall short. */
static bool is_fatal_and_can_be_caught(int number)
{
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        if (signal(number, SIG_DFL) != SIG_ERR)
            raise(number);
        _exit(0);
    }
    int status;
    waitpid(child, &status, WUNTRACED);
    if (!WIFSTOPPED(status))
        return WIFSIGNALED(status);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    return false;
}

TEST(every_fatal_signal_restores_the_terminal)
{
    int tried = 0;
    for (int number = 1; number < NSIG; number++) {
        if (!is_fatal_and_can_be_caught(number))
            continue;
        struct pty *pty =
            pty_start(&(struct pty_def){.function = loop_until_the_end, .kitty = true});
        PTY_UNTIL(pty, pty->emulator.probes >= 2);
        kill(pty->child, number);
        ck_assert_int_eq(pty_wait_exit(pty), 128 + number);
        pty_pump(pty, 0);
        ck_assert_msg(pty_is_restored(pty), "not after signal %d", number);
        pty_close(pty);
        tried++;
    }
    ck_assert_int_ge(tried, 20);
}

static int recurse(int depth)
{
    static int (*volatile const AGAIN)(int) = recurse;
    return AGAIN(depth + 1) + AGAIN(depth + 2);
}

static void overflow_the_stack(void)
{
    setrlimit(RLIMIT_STACK, &(struct rlimit){1 << 20, 1 << 20});
    show_a_frame(loop_open(NULL, NULL));
    recurse(0);
}

TEST(a_stack_overflow_restores_the_terminal)
{
    struct pty *pty = pty_start(&(struct pty_def){.function = overflow_the_stack, .kitty = true});
    ck_assert_int_eq(pty_wait_exit(pty), 128 + SIGSEGV);
    pty_pump(pty, 0);
    ck_assert_uint_ge(pty->emulator.probes, 1);
    ck_assert(pty_is_restored(pty));
    pty_close(pty);
}

TEST_EACH(no_picture_stays_where_there_is_no_alternate_screen, 2)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){.one_screen = true});
    pty_wait_for(pty, "@");
    kill(pty->child, _i ? SIGABRT : SIGTERM);
    pty_wait_exit(pty);
    pty_pump(pty, 0);
    const char *text = emulator_text(&pty->emulator);
    ck_assert_str_eq(text + strspn(text, "\n"), "");
    pty_close(pty);
}

/* Shows nothing itself, and exits at the first key with what the caps say. */
static void exit_with_the_look(void)
{
    struct loop *loop = loop_open(NULL, NULL);
    while (loop_next(loop).kind != TURN_KEY)
        continue;
    const bool wide = loop_caps(loop).wide_ambiguous;
    loop_close(loop);
    _exit(wide);
}

TEST_EACH(the_terminal_is_asked_how_wide_a_box_line_is_and_shows_no_trace_of_it, 2)
{
    struct pty *pty =
        pty_start(&(struct pty_def){.function = exit_with_the_look, .wide_ambiguous = _i});
    pty->mute = true;
    const struct buffer *replies = &pty->emulator.replies;
    PTY_UNTIL(pty,
              replies->bytes.count > 0 && memchr(replies->bytes.at, 'R', replies->bytes.count));
    PTY_UNTIL(pty, !pty_shows(pty, "\u2500"));
    pty->mute = false;
    pty_pump(pty, 0);
    pty_type(pty, "\033[1;3R"); /* Alt-F3 */
    ck_assert_int_eq(pty_wait_exit(pty), _i);
    pty_close(pty);
}

TEST(closing_the_pty_ends_the_game_even_with_sighup_ignored)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){.ignore_hangup = true});
    pty_type(pty, "d");
    PTY_UNTIL(pty, playing_got("+right"));
    pty_hang_up(pty);
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    pty_close(pty);
    playing_verify();
}

/* What a terminal sends for a held Ctrl-C depends on whether the protocol is still on. */
TEST(quitting_with_ctrl_c_still_held_types_nothing_into_the_shell)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){.kitty = true});
    pty->mute = true;
    pty_type(pty, "\033[57442;5u\033[99;5u");
    PTY_UNTIL(pty, playing_got("end\n"));
    pty_type(pty, "\033[99;5:2u\033[99;5:2u");
    pty_idle(pty, 100);
    ck_assert_int_eq(pty->emulator.kitty_depth, 1);
    pty_type(pty, "\033[99;5:3u");

    /* This was on its way when the terminal heard the farewell. */
    PTY_UNTIL(pty, pty->emulator.kitty_depth == 0);
    pty_type(pty, "\033[57442;1:3u");
    pty->mute = false;
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    assert_left_as_found(pty);
    pty_close(pty);
}

TEST(quitting_on_a_slow_link_waits_for_the_answers_still_due)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){0});
    pty->mute = true;
    pty_type(pty, "d");
    PTY_UNTIL(pty, pty->emulator.probes > 2);
    pty_type(pty, "\003");
    PTY_UNTIL(pty, !pty->emulator.alternate_screen);
    pty_idle(pty, 200);
    pty->mute = false;
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    assert_left_as_found(pty);
    pty_close(pty);
}

TEST(a_terminal_that_never_answers_can_play_and_quit)
{
    struct pty *pty =
        pty_start(&(struct pty_def){.arguments = PTY_LIST("play", field_map("move=grid"))});
    pty->mute = true;
    pty_wait_for(pty, "at 3216,976.");
    pty_type(pty, "d");
    pty_wait_for(pty, "at 3248,976.");
    quit(pty);
}

static struct pty *start_in_shell(const char *options, bool kitty)
{
    struct pty *pty = pty_start(&(struct pty_def){.program = "sh",
                                                  .arguments = PTY_LIST("-i"),
                                                  .environment = PTY_LIST("PS1=ready> ", "ENV"),
                                                  .kitty = kitty});
    pty_wait_for(pty, "ready>");
    pty_type(pty, text_format("'%s' play '%s' --record '%s' %s\n", KOMA_PROGRAM, field_map(""),
                              scratch_path("played.replay"), options));
    pty_wait_for(pty, "at 3216,976.");
    return pty;
}

static void quit_to_shell(struct pty *pty)
{
    pty_type(pty, "\003");
    PTY_UNTIL(pty, text_count(emulator_text(&pty->emulator), "ready>\n") == 1);
    ck_assert(pty_is_restored(pty));
    pty_close(pty);
    playing_verify();
}

TEST_EACH(after_ctrl_z_the_mouse_types_nothing_and_fg_redraws_the_game, 2)
{
    const bool kitty = _i;
    struct pty *pty = start_in_shell("", kitty);
    pty_mouse(pty, 40, 12, true);
    pty_wait_for(pty, "Menu");
    const char *before = text_format("%s", strchr(emulator_text(&pty->emulator), '\n'));
    *strchr(before + 200, '\n') = '\0';

    pty_type(pty, kitty ? "\033[122;5u\033[122;5:3u" : "\032");
    PTY_UNTIL(pty, text_count(emulator_text(&pty->emulator), "ready>") == 2);
    ck_assert(pty_is_restored(pty));
    pty_mouse(pty, 20, 5, true);
    pty_mouse(pty, 20, 5, false);
    pty_type(pty, "echo all $((6 * 7))\n");
    pty_wait_for(pty, "ready> echo all $((6 * 7))\nall 42\n");

    pty_type(pty, "fg\n");
    pty_wait_for(pty, before);
    ck_assert_int_eq(pty->emulator.kitty_depth, kitty);
    ck_assert(playing_got("-pointer"));
    quit_to_shell(pty);
}

TEST(a_game_that_was_stopped_from_outside_redraws_when_it_goes_on)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){.kitty = true});
    kill(pty->child, SIGSTOP);
    emulator_write(&pty->emulator, "\033[2J", 4);
    kill(pty->child, SIGCONT);
    pty_wait_for(pty, "at 3216,976.");
    quit(pty);
}

TEST(ctrl_l_repaints)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){0});
    emulator_write(&pty->emulator, "\033[HMessage from root", 20);
    pty_type(pty, "\014");
    PTY_UNTIL(pty, pty_shows(pty, "at 3216,976.") && !pty_shows(pty, "root"));
    quit(pty);
}

TEST(shrinking_to_one_cell_gives_a_notice_and_then_the_game_goes_on)
{
    struct pty *pty = playing_start(field_map("move=grid"), (struct pty_def){0});
    pty_resize(pty, 20, 2);
    pty_wait_for(pty, "too small");
    pty_resize(pty, 1, 1);
    pty_wait_for(pty, "!");
    pty_resize(pty, 80, 24);
    pty_wait_for(pty, "at 3216,976.");
    pty_type(pty, "d");
    pty_wait_for(pty, "at 3248,976.");
    quit(pty);
    playing_verify();
}

static const struct {
    const char *setting;
    bool ascii, colored;
} SETTINGS[] = {
    {"TERM=xterm-of-tomorrow", false, true},
    {"TERM=", false, true},
    {"TERM", false, true},
    {"TERM=vt100", false, false},
    {"NO_COLOR=1", false, false},
    {"LC_ALL=xx_XX.UTF-8", false, true},
    {"LC_ALL=xx_XX.utf-8", false, true},
    {"LC_ALL=xx_XX.UTF8@euro", false, true},
    {"LC_ALL=C", true, true},
    {"LC_ALL=xx_XX.ISO-8859-1", true, true},
};

TEST_EACH(an_odd_environment_plays_with_what_it_has, LENGTH(SETTINGS))
{
    struct pty *pty =
        playing_start(field_map("move=grid\nactor sign at=98,28 label=\"caf\u00e9\""),
                      (struct pty_def){.environment = PTY_LIST(SETTINGS[_i].setting)});
    pty_type(pty, "d");
    pty_wait_for(pty, "at 3248,976.");
    ck_assert(pty_shows(pty, "caf"));
    ck_assert_int_eq(!pty_shows(pty, "caf\u00e9"), SETTINGS[_i].ascii);
    const VTermPos grass = emulator_find(&pty->emulator, " , ");
    const VTermScreenCell cell = emulator_cell(&pty->emulator, grass.col + 1, grass.row);
    ck_assert_int_eq(!VTERM_COLOR_IS_DEFAULT_FG(&cell.fg), SETTINGS[_i].colored);
    quit(pty);
}

TEST(a_terminal_with_no_cursor_moves_is_refused)
{
    struct pty *pty = pty_start(&(struct pty_def){.environment = PTY_LIST("TERM=dumb")});
    ck_assert_int_eq(pty_wait_exit(pty), 2);
    ck_assert(pty_shows(pty, "TERM=dumb cannot move its cursor"));
    assert_left_as_found(pty);
    pty_close(pty);
}

TEST(a_guest_cannot_suspend)
{
    struct pty *pty = start_in_shell("--guest", false);
    pty_type(pty, "\032d");
    PTY_UNTIL(pty, playing_got("+right"));
    quit_to_shell(pty);
}

TEST(a_guest_has_a_capped_view_and_stores_nothing)
{
    struct pty *pty = playing_start(
        field_map("speed=8"),
        (struct pty_def){.arguments = PTY_LIST("--guest"), .columns = 400, .rows = 100});
    pty_type(pty, "q");
    PTY_UNTIL(pty, playing_got("view 1920 1120\n+left\n+up\n"));
    ck_assert_int_eq(pty_quit(pty), 0);
    ck_assert_int_eq(rmdir(pty->state_home), 0);
    pty_close(pty);
}

TEST(an_idle_guest_is_warned_and_then_the_game_ends)
{
    struct pty *pty = playing_start(field_map(""),
                                    (struct pty_def){.arguments = PTY_LIST("--guest", "--idle=2")});
    pty_wait_for(pty, "Still there?");
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    ck_assert(pty_shows(pty, "ended after 2 s with no input"));
    assert_left_as_found(pty);
    pty_close(pty);
    playing_verify();
}

TEST(an_idle_guest_whose_output_is_blocked_still_ends)
{
    struct pty *pty = playing_start(field_map(""),
                                    (struct pty_def){.arguments = PTY_LIST("--guest", "--idle=1")});
    ck_assert_int_eq(tcflow(pty->slave, TCOOFF), 0);
    pty_wait_exit(pty);
    pty_close(pty);
    playing_verify();
}

TEST(a_terminal_that_stopped_reading_is_restored_once_it_reads_again)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){.kitty = true});
    const int filler = open(ptsname(pty->master), O_WRONLY | O_NOCTTY | O_NONBLOCK);
    kill(pty->child, SIGSTOP);
    /* The system makes more room once, in its own time. */
    for (struct pollfd room = {filler, POLLOUT, 0}; poll(&room, 1, 200) > 0;)
        while (write(filler, " ", 1) == 1)
            continue;
    close(filler);
    kill(pty->child, SIGTERM);
    kill(pty->child, SIGCONT);
    ck_assert_int_eq(waitid(P_PID, (id_t)pty->child, &(siginfo_t){0}, WEXITED | WNOWAIT), 0);
    ck_assert_int_eq(pty_wait_exit(pty), 128 + SIGTERM);
    PTY_UNTIL(pty, pty_is_restored(pty));
    pty_close(pty);
}
