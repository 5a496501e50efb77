/* The fast replay that an ending offers, on a pseudo-terminal. */
#include "tests/support/pty.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* It stands for an hour, runs round a wrapping scene for five minutes, and then ends. */
static struct pty *start_at_ending(const char *option, const char *value)
{
    scratch_write("a.map", "koma-map 1\ntile .\nscene s\n|..........\nplayer at=0,0 wrap\n"
                           "on press up\nfinish\nend\n");
    const char *replay = scratch_write(
        "a.replay", "koma-replay 1\nmap a.map\n216000 +right\n234000 +up\n240000 end\n");
    struct pty *pty = pty_start(&(struct pty_def){
        .arguments = PTY_LIST("play", "--from", replay, "--guest", option, value)});
    pty_wait_for(pty, "Time played 1:05:00");
    /* The menu takes nothing at first. */
    PTY_UNTIL(pty, (pty_idle(pty, 700),
                    !pty_shows(pty, "Watch a fast") || (pty_click_on(pty, "Watch a fast"), false)));
    pty_wait_for(pty, "Play   10x  60:");
    return pty;
}

TEST(the_keys_steer_it_and_lead_back_to_the_ending)
{
    struct pty *pty = start_at_ending(NULL, NULL);
    pty_type(pty, "+");
    pty_wait_for(pty, "16x");
    pty_type(pty, "--\033[F");
    pty_wait_for(pty, "Paused 4x   65:00/65:00");
    pty_type(pty, "q");
    pty_wait_for(pty, "Time played 1:05:00");
    ck_assert_int_eq(pty_quit(pty), 0);
    ck_assert(pty_is_restored(pty));
    ck_assert_str_eq(shell("find %s -type f", pty->state_home).out, "");
    pty_close(pty);
}

TEST(the_mouse_alone_takes_over)
{
    struct pty *pty = start_at_ending("--record", scratch_path("run.replay"));
    pty_click_on(pty, "-  +");
    pty_wait_for(pty, "8x");
    pty_click_on(pty, "over");
    pty_wait_for(pty, "This game is recorded to");
    ck_assert(!pty_shows(pty, "The End") && !pty_shows(pty, "take over"));
    ck_assert_int_eq(pty_quit(pty), 0);
    ck_assert_int_eq(shell("koma replay run.replay run-2.replay").status, 0);
    ASSERT_HAS(text_of_file(scratch_path("run.replay")), " +up\n");
    ck_assert(!strstr(text_of_file(scratch_path("run-2.replay")), " +up\n"));
    pty_close(pty);
}

TEST(a_guest_who_leaves_it_running_is_sent_away)
{
    struct pty *pty = start_at_ending("--idle", "4");
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    pty_wait_for(pty, "with no input");
    pty_close(pty);
}
