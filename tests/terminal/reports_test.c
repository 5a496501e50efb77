/* What a game asks its terminal to report, and what it makes of the reports. */
#include "tests/support/playing.h"
#include "tests/support/test.h"

static struct pty *start_in_kitty(const char *const *arguments)
{
    struct pty *pty =
        playing_start(field_map(""), (struct pty_def){.arguments = arguments, .kitty = true});
    ck_assert_int_eq(pty->emulator.kitty_flags, 31);
    return pty;
}

static void lose_focus(struct pty *pty)
{
    pty_lose_focus(pty);
    PTY_UNTIL(pty, pty->emulator.kitty_flags == 0);
}

static void quit(struct pty *pty)
{
    ck_assert_int_eq(pty_quit(pty), 0);
    ck_assert(pty_is_restored(pty));
    pty_close(pty);
}

TEST(key_reports_are_off_while_the_window_is_not_in_focus)
{
    struct pty *pty = start_in_kitty(NULL);
    lose_focus(pty);
    pty_type(pty, "\033[I");
    PTY_UNTIL(pty, pty->emulator.kitty_flags == 31);
    quit(pty);
}

TEST(key_reports_are_off_in_the_pause_menu_once_its_key_is_up)
{
    struct pty *pty = start_in_kitty(NULL);
    pty_type(pty, "\033[112;;112u\033[112;1:3u");
    PTY_UNTIL(pty, pty_shows(pty, "Resume") && pty->emulator.kitty_flags == 0);
    pty_type(pty, "\r");
    PTY_UNTIL(pty, !pty_shows(pty, "Resume") && pty->emulator.kitty_flags == 31);
    quit(pty);
}

/* An arrow's press is the same bytes with the reports on or off. */
TEST(a_tap_that_ended_before_the_reports_were_on_again_does_not_stick)
{
    struct pty *pty = start_in_kitty(NULL);
    lose_focus(pty);
    pty_type(pty, "\033[C");
    PTY_UNTIL(pty, pty->emulator.kitty_flags == 31 && playing_got("-right"));
    quit(pty);
}

TEST(a_key_that_went_down_as_the_reports_went_off_does_not_stick)
{
    struct pty *pty = start_in_kitty(NULL);
    pty->mute = true;
    lose_focus(pty);
    pty_type(pty, "\033[C");
    PTY_UNTIL(pty, playing_got("+right"));
    pty->mute = false;
    PTY_UNTIL(pty, playing_got("-right"));
    quit(pty);
}

TEST(a_shifted_key_is_bound_by_what_it_types_and_is_released_after_shift)
{
    struct pty *pty = start_in_kitty(PTY_LIST("--keys", "right=plus"));
    pty_type(pty, "\033[61:43;2;43u");
    PTY_UNTIL(pty, playing_got("+right"));
    pty_type(pty, "\033[57441;1:3u\033[61;1:2;61u\033[61;1:3u");
    PTY_UNTIL(pty, playing_got("-right"));
    quit(pty);
}

TEST_EACH(an_arrow_whose_escape_came_early_moves_and_leaves_the_game_running, 2)
{
    struct pty *pty = playing_start(field_map("move=grid"), (struct pty_def){0});
    pty->mute = true; /* nothing overtakes the rest of the arrow */
    pty_type(pty, "\033");
    pty_idle(pty, 1200);
    pty_type(pty, _i ? "OA" : "[A");
    pty->mute = false;
    PTY_UNTIL(pty, pty_shows(pty, "at 3216,944.") && !pty_shows(pty, "Resume"));
    ck_assert(!playing_got("+left"));
    quit(pty);
}

static const char *const ENTRIES[] = {"TERM=xterm", "TERM=tmux-256color", "TERM=screen",
                                      "TERM=vt100"};

TEST_EACH(the_mouse_works_whatever_terminfo_says_of_it, LENGTH(ENTRIES))
{
    struct pty *pty =
        playing_start(field_map(""), (struct pty_def){.environment = PTY_LIST(ENTRIES[_i])});
    pty_click(pty, 50, 12);
    pty_click_on(pty, "Menu");
    pty_wait_for(pty, "Resume");
    quit(pty);
}
