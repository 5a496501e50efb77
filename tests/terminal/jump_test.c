/* A side view on a pty that, like xterm, reports no key releases. */
#include "tests/support/playing.h"
#include "tests/support/test.h"

/* A pit three tiles wide. At its edge the runner is held still until the jump, so that it does not
 * matter how late the test sees it. */
static const char MAP[] = "koma-map 1\nvar edge\nstatus \"edge {edge}.\"\n"
                          "tile .\ntile # solid\ntile ^ tag=pit\n"
                          "scene s\n"
                          "|............\n|............\n|............\n"
                          "|............\n"
                          "|#####^^^####\n"
                          "player at=0,3 dir=0 move=platform speed=3\n"
                          "on every 1\n"
                          "  if edge == 0 and self.column == 4\n"
                          "    set edge = 1\n    set self.speed = 0\n"
                          "  end\n"
                          "end\n"
                          "on press action\n  set self.speed = 3\nend\n"
                          "on touch pit\n  finish \"Fell in\"\nend\n"
                          "on every 1\n"
                          "  if self.grounded and self.column >= 8\n    finish \"Made it\"\n  end\n"
                          "end\n";

static bool repeat_right(struct pty *pty)
{
    pty_type(pty, "\033[C");
    pty_idle(pty, 30);
    return true;
}

TEST(a_pit_is_jumped_though_the_jump_key_ends_the_repeats_of_the_run)
{
    struct pty *pty = playing_start(scratch_write("pit.map", MAP), (struct pty_def){0});
    PTY_UNTIL(pty, repeat_right(pty) && pty_shows(pty, "edge 1."));
    pty_type(pty, "\033[C ");
    PTY_UNTIL(pty, pty_shows(pty, "Made it") || pty_shows(pty, "Fell in"));
    ck_assert(pty_shows(pty, "Made it"));
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);
    playing_verify();
}
