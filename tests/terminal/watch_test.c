/* koma watch, on a pseudo-terminal. */
#include "tests/support/pty.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* The player walks right for 10 seconds, and stands for the rest of an hour. */
static const char *write_replay(const char *events)
{
    scratch_write("a.map", "koma-map 1\ntile .\nstatus \"x={player.x};\"\nscene s\n"
                           "|............................................................\n");
    return scratch_write("a.replay", text_format("koma-replay 1\nmap a.map\n0 view 1600 800\n"
                                                 "0 +right\n%s600 -right\n216000 end\n",
                                                 events));
}

static struct pty *watch_paused(const char *events)
{
    struct pty *pty = pty_start(
        &(struct pty_def){.arguments = PTY_LIST("watch", write_replay(events), "--paused")});
    pty_wait_for(pty, "tick 0 ");
    return pty;
}

static void quit(struct pty *pty, int status)
{
    pty_type(pty, "q");
    ck_assert_int_eq(pty_wait_exit(pty), status);
    ck_assert(pty_is_restored(pty));
}

TEST(keys_step_and_seek_either_way)
{
    static const char *const STEPS[][3] = {
        {"...", "tick 3 ", "x=22;"},          {",", "tick 2 ", "x=20;"},
        {"\033[C", "tick 302 ", "x=620;"},    {"\033[6~", "tick 3902 ", "x=1216;"},
        {"\033[D", "tick 3602 ", " 1:00/"},   {"5", "tick 108000 ", "30:00/60:00"},
        {"\033[F", "tick 216000 ", "60:00/"}, {".,", "tick 215999 ", "x=1216;"},
        {"\033[H,", "tick 0 ", "x=16;"},
    };
    struct pty *pty = watch_paused("");
    for (size_t i = 0; i < LENGTH(STEPS); i++) {
        pty_type(pty, STEPS[i][0]);
        PTY_UNTIL(pty, pty_shows(pty, STEPS[i][1]) && pty_shows(pty, STEPS[i][2]));
        /* The recording's view is much wider than this terminal. */
        ck_assert(pty_shows(pty, "@"));
    }
    quit(pty, 0);
    pty_close(pty);
}

TEST(the_tenths_of_a_recording_that_starts_late_are_its_own)
{
    const char *path =
        scratch_write("a.replay", "koma-replay 1\nresume 90000\n|state 1\n|world 0 "
                                  "tick=90000\n|restart\n|scene s\n|now\n|scene s\n|end\n"
                                  "embed a\n|koma-map 1\n|tile .\n|scene s\n||..\n91000 end\n");
    struct pty *pty =
        pty_start(&(struct pty_def){.arguments = PTY_LIST("watch", path, "--paused")});
    pty_wait_for(pty, "tick 90000 ");
    pty_type(pty, "3");
    pty_wait_for(pty, "tick 90300 ");
    quit(pty, 0);
    pty_close(pty);
}

TEST(it_plays_at_the_speed_chosen_and_pauses_at_the_end)
{
    struct pty *pty = watch_paused("");
    pty_type(pty, "\033[F[++++++++ ");
    pty_wait_for(pty, "Play   64x");
    PTY_UNTIL(pty, pty_shows(pty, "tick 216000 ") && pty_shows(pty, "Paused"));
    pty_type(pty, "------------ ");
    PTY_UNTIL(pty, pty_shows(pty, "Play   1/8x") && pty_shows(pty, " 0:00/"));
    quit(pty, 0);
    pty_close(pty);
}

TEST(a_click_on_the_bar_seeks_and_one_on_the_picture_plays)
{
    struct pty *pty = watch_paused("");
    const VTermPos knob = emulator_find(&pty->emulator, "●");
    pty_click(pty, 79, knob.row);
    pty_wait_for(pty, "tick 216000 ");
    pty_mouse(pty, 50, knob.row, true);
    PTY_UNTIL(pty, emulator_find(&pty->emulator, "●").col == 50);
    pty_mouse(pty, 0, 3, true);
    pty_mouse(pty, 0, 3, false);
    PTY_UNTIL(pty, pty_shows(pty, "tick 0 ") && pty_shows(pty, "Paused"));
    pty_click(pty, 10, 5);
    pty_wait_for(pty, "Play ");
    quit(pty, 0);
    pty_close(pty);
}

static bool is_lit(struct pty *pty, const char *label)
{
    const VTermPos at = emulator_find(&pty->emulator, label);
    if (at.row < 0)
        return false;
    return emulator_cell(&pty->emulator, at.col, at.row).attrs.reverse;
}

TEST(held_buttons_are_lit_and_a_paused_viewer_sends_nothing)
{
    struct pty *pty = watch_paused("");
    pty_type(pty, ".");
    PTY_UNTIL(pty, is_lit(pty, "→") && !is_lit(pty, "←"));
    pty_type(pty, "1");
    PTY_UNTIL(pty, pty_shows(pty, "tick 21600 ") && !is_lit(pty, "→"));
    pty_idle(pty, 100);
    const uint64_t bytes = pty->bytes_read;
    pty_idle(pty, 200);
    ck_assert_uint_eq(pty->bytes_read, bytes);
    pty_type(pty, "?");
    pty_wait_for(pty, "take over, and play from here");
    quit(pty, 0);
    pty_close(pty);
}

TEST(taking_over_goes_on_from_the_tick_on_show_and_saves_a_game_that_verifies)
{
    struct pty *pty = watch_paused("");
    pty_resize(pty, 60, 15);
    pty_type(pty, "\033[Ct");
    PTY_UNTIL(pty, pty_shows(pty, "x=616;") && !pty_shows(pty, "tick ") && pty_shows(pty, "@"));
    pty_type(pty, "\033[D");
    PTY_UNTIL(pty, pty_shows(pty, "x=") && !pty_shows(pty, "x=616;"));
    ck_assert_int_eq(pty_quit(pty), 0);
    const struct outcome saved = shell("find %s -name '*.replay' -exec cat {} + >b.replay; "
                                       "koma replay b.replay && cat b.replay",
                                       pty->state_home);
    ASSERT_HAS(saved.out, ": ok");
    ASSERT_HAS(saved.out, "\n300 -right\n");
    ASSERT_HAS(saved.out, "\n300 view 480 240\n");
    pty_close(pty);
}

TEST(key_reports_are_off_until_the_game_is_taken_over)
{
    struct pty *pty = pty_start(
        &(struct pty_def){.arguments = PTY_LIST("watch", write_replay("")), .kitty = true});
    PTY_UNTIL(pty, pty_shows(pty, "tick ") && pty->emulator.kitty_flags == 0);
    pty_type(pty, "+");
    pty_wait_for(pty, "2x");
    ck_assert_int_eq(pty->emulator.kitty_flags, 0);
    pty_type(pty, "t");
    PTY_UNTIL(pty, pty->emulator.kitty_flags == 31);
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);
}

TEST(a_report_whose_escape_came_early_does_not_leave_the_keys_on_show)
{
    struct pty *pty = watch_paused("");
    pty->mute = true; /* nothing overtakes the rest of the report */
    pty_type(pty, "\033");
    pty_wait_for(pty, "play from here");
    pty_type(pty, "[I");
    pty->mute = false;
    PTY_UNTIL(pty, !pty_shows(pty, "play from here"));
    quit(pty, 0);
    pty_close(pty);
}

TEST(a_late_answer_that_box_lines_are_wide_takes_them_off_the_screen)
{
    struct pty *pty = pty_start(&(struct pty_def){
        .arguments = PTY_LIST("watch", write_replay(""), "--paused"), .wide_ambiguous = true});
    pty->mute = true;
    PTY_UNTIL(pty, pty_shows(pty, "tick 0 ") && pty_shows(pty, "\u2500"));
    pty->mute = false;
    PTY_UNTIL(pty, pty_shows(pty, "tick 0 ") && !pty_shows(pty, "\u2500"));
    quit(pty, 0);
    pty_close(pty);
}

TEST(a_game_that_is_taken_over_has_the_keys_asked_for)
{
    struct pty *pty = pty_start(&(struct pty_def){
        .arguments = PTY_LIST("watch", write_replay(""), "--paused", "--keys", "right=o")});
    pty_wait_for(pty, "tick 0 ");
    pty_type(pty, "t");
    PTY_UNTIL(pty, pty_shows(pty, "x=16;") && !pty_shows(pty, "tick "));
    pty_type(pty, "o");
    PTY_UNTIL(pty, pty_shows(pty, "x=") && !pty_shows(pty, "x=16;"));
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);
}

TEST(a_game_that_is_taken_over_is_recorded_where_asked)
{
    struct pty *pty = pty_start(
        &(struct pty_def){.arguments = PTY_LIST("watch", write_replay(""), "--paused", "--start",
                                                "100", "--record", scratch_path("b.replay"))});
    pty_wait_for(pty, "tick 100 ");
    pty_type(pty, "t");
    PTY_UNTIL(pty, pty_shows(pty, "x=216;") && !pty_shows(pty, "tick "));
    ck_assert_int_eq(pty_quit(pty), 0);
    ASSERT_HAS(shell("koma replay b.replay && cat b.replay").out, "\n100 -right\n");
    ASSERT_HAS(shell("koma watch a.replay --record b.replay").err, "--force");
    pty_close(pty);
}

TEST(a_failure_shows_at_its_tick_and_gives_status_1)
{
    struct pty *pty = watch_paused("2 expect player.x == 0\n");
    pty_type(pty, ".");
    pty_wait_for(pty, "tick 1 ");
    ck_assert(!pty_shows(pty, "failed"));
    pty_type(pty, ".");
    pty_wait_for(pty, "failed at tick 2");
    quit(pty, 1);
    pty_wait_for(pty, "a.replay:5:");
    pty_close(pty);
}

TEST(without_a_terminal_it_says_so)
{
    write_replay("");
    const struct outcome outcome = shell("koma watch a.replay");
    ck_assert_int_eq(outcome.status, 2);
    ASSERT_HAS(outcome.err, "terminal");
}

/* ---- Several players ---- */

static const char *write_company(void)
{
    scratch_write("b.map", "koma-map 1\nplayers 5\ntile .\nstatus \"seat {player.seat} of "
                           "{count(player)}, x={player.x};\"\n"
                           "scene s\n|..........\nplayer at=0,0 ignore=player\n");
    return scratch_write(
        "b.replay",
        "koma-replay 1\nmap b.map\n0 join 3 \"Ann\"\n0 join 5 \"Bo\"\n100 quit 3\n200 end\n");
}

TEST(it_follows_any_player_and_moves_on_while_that_one_is_gone)
{
    struct pty *pty = pty_start(&(struct pty_def){
        .arguments = PTY_LIST("watch", write_company(), "--paused", "--follow", "5")});
    PTY_UNTIL(pty, pty_shows(pty, "seat 5 ") && pty_shows(pty, ":03 Bo "));
    pty_type(pty, "n");
    PTY_UNTIL(pty, pty_shows(pty, "seat 1 ") && pty_shows(pty, ":03 Player 1 "));
    pty_type(pty, "pp");
    pty_wait_for(pty, "seat 3 ");
    pty_type(pty, "9");
    pty_wait_for(pty, "seat 5 of 2");
    pty_type(pty, "0");
    pty_wait_for(pty, "seat 3 of 3");
    quit(pty, 0);
    pty_close(pty);
}

TEST(taking_over_goes_on_alone_as_the_player_on_show)
{
    struct pty *pty = pty_start(&(struct pty_def){
        .arguments = PTY_LIST("watch", write_company(), "--paused", "--start", "50", "--follow",
                              "5", "--record", scratch_path("c.replay"))});
    pty_wait_for(pty, "seat 5 of 3");
    pty_type(pty, "t");
    pty_wait_for(pty, "seat 5 of 1, x=16;");
    pty_type(pty, "d");
    PTY_UNTIL(pty, pty_shows(pty, "x=") && !pty_shows(pty, "x=16;"));
    ck_assert_int_eq(pty_quit(pty), 0);
    const char *recorded = shell("koma replay c.replay && cat c.replay").out;
    ASSERT_HAS(recorded, "\n50 quit 1\n");
    ASSERT_HAS(recorded, " @5 +right\n");
    pty_close(pty);
}

TEST(a_screen_and_a_cast_follow_a_player_too)
{
    write_company();
    ASSERT_HAS(shell("koma replay b.replay --until 9 --screen --follow 3").out, "seat 3 of 3");
    ASSERT_HAS(shell("koma replay b.replay --screen --follow 3").out, "seat 5 of 2");
    ASSERT_HAS(shell("koma export b.replay -o - --start 9 --follow 3").out, "seat 3 of 3");
    static const char *const COMMANDS[] = {"replay --screen", "export -o -", "watch"};
    for (size_t i = 0; i < 3; i++) {
        const struct outcome refused = shell("koma %s b.replay --follow 6", COMMANDS[i]);
        ck_assert_int_eq(refused.status, 2);
        ASSERT_HAS(refused.err, "no player 6");
    }
}
