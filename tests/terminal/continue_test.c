/* Quitting, editing the map and continuing, through the real program. */
#include <signal.h>

#include "core/base/array.h"
#include "tests/support/pty.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define RIGHT_DOWN "\033[C"
#define ACTION "\033[32u\033[32;1:3u"

static struct pty *start(const char *option)
{
    return pty_start(&(struct pty_def){
        .arguments = PTY_LIST("play", scratch_path("a.map"), option),
        .environment = PTY_LIST(text_format("XDG_STATE_HOME=%s", scratch_path("state"))),
        .kitty = true,
    });
}

static struct pty *walk_right_until(const char *map, const char *text)
{
    scratch_write("a.map", map);
    struct pty *pty = start(NULL);
    pty_wait_for(pty, "@");
    pty_type(pty, RIGHT_DOWN);
    pty_wait_for(pty, text);
    return pty;
}

enum ending {
    BY_QUITTING,
    BY_HANGING_UP,
    BY_KILLING,
    ENDINGS,
};

static struct pty *end_edit_and_continue(struct pty *pty, enum ending ending)
{
    if (ending == BY_QUITTING)
        pty_type(pty, "\003");
    else if (ending == BY_HANGING_UP)
        pty_hang_up(pty);
    else
        kill(pty->child, SIGKILL);
    pty_wait_exit(pty);
    pty_close(pty);
    shell("sed -i '1a // A comment.' a.map");
    pty = start("--continue");
    pty_wait_for(pty, "The map has changed");
    return pty;
}

static void quit_and_verify(struct pty *pty)
{
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);
    ck_assert_int_eq(shell("koma replay state/koma/*.replay").status, 0);
}

static const char FORGE[] =
    "koma-map 1\ntile .\nvar purse\nvar blades\nvar ordered\nkind dog label=\"d\"\n"
    "status \"purse {purse} pace {player.speed} dogs {count(dog)} blades {blades};\"\n"
    "scene lane\n|.....\nplayer at=0,0\non start\nset purse += 50\nspawn dog at=0,0\nend\n"
    "actor skates at=1,0\non touch\nset player.speed = 5\nremove self\nend\n"
    "actor forge at=4,0\non touch\nif not ordered\nset ordered = 1\nset purse -= 20\nwait 90\n"
    "set blades += 1\nend\nend\n";

TEST_EACH(what_scripts_gave_and_still_owe_is_kept_and_the_start_does_not_run_again, ENDINGS)
{
    struct pty *pty = end_edit_and_continue(walk_right_until(FORGE, "purse 30"), _i);
    pty_wait_for(pty, "purse 30 pace 5 dogs 1 blades 1;");
    quit_and_verify(pty);
}

static const char FERRY[] = "koma-map 1\ntile .\nvar tickets 1\nvar gifts\n"
                            "status \"tickets {tickets} gifts {gifts};\"\n"
                            "scene quay\n|....\nplayer at=0,0\nactor ferry at=2,0\non touch\n"
                            "set tickets -= 1\ngo isle\nwait 2\nsay \"A gift for you.\"\n"
                            "set gifts += 1\nend\nscene isle\n|....\nplayer at=0,0\n";

TEST_EACH(a_reward_that_follows_a_door_and_an_open_page_is_still_given, ENDINGS)
{
    struct pty *pty = end_edit_and_continue(walk_right_until(FERRY, "for you."), _i);
    pty_wait_for(pty, "for you.");
    for (pty_begin_wait(pty); pty_shows(pty, "for you.");) {
        pty_type(pty, ACTION);
        pty_idle(pty, 400);
    }
    pty_wait_for(pty, "tickets 0 gifts 1;");
    quit_and_verify(pty);
}

static const char CELLAR[] = "koma-map 1\ntile .\ntile # solid\nstatus \"cask {cask.column};\"\n"
                             "scene cellar\n|....#\nplayer at=0,0 move=grid\n"
                             "actor cask at=1,0 rect=30,30 pushable\n";

TEST(restart_still_goes_back_to_the_entry_of_the_scene)
{
    struct pty *pty = end_edit_and_continue(walk_right_until(CELLAR, "cask 3;"), BY_QUITTING);
    pty_wait_for(pty, "cask 3;");
    pty_type(pty, "\033[27u");
    pty_wait_for(pty, "Restart scene");
    pty_click_on(pty, "Restart scene");
    pty_wait_for(pty, "cask 1;");
    quit_and_verify(pty);
}

TEST(the_title_selects_the_last_game)
{
    scratch_write("a.map", text_replace(CELLAR, "tile .", "title \"Cellar\"\ntile ."));
    for (int visit = 0; visit < 2; visit++) {
        struct pty *pty = start(NULL);
        pty_wait_for(pty, visit ? "Continue" : "Cellar");
        pty_type(pty, ACTION);
        if (visit == 0) {
            pty_wait_for(pty, "cask 1;");
            pty_type(pty, RIGHT_DOWN);
        }
        pty_wait_for(pty, "cask 3;");
        quit_and_verify(pty);
    }
}

TEST(while_saving_fails_the_screen_says_so_and_quitting_fails)
{
    scratch_write("state", "a file in the folder's way");
    struct pty *pty = walk_right_until(CELLAR, "not being saved");
    ck_assert_int_eq(pty_quit(pty), 2);
    pty_wait_for(pty, "the game was not saved");
    pty_close(pty);
}

TEST_EACH(a_long_run_shows_its_progress_and_can_be_interrupted, 2)
{
    const char *map = text_replace(text_of_file("tests/frozen/crowd.map"), "koma-map 1\n",
                                   "koma-map 1\ntitle \"Crowd\"\n");
    scratch_write("a.map", map);
    struct pty *pty = start(NULL);
    pty_wait_for(pty, "Crowd");
    pty_type(pty, ACTION);
    PTY_UNTIL(pty, !pty_shows(pty, "Crowd"));
    quit_and_verify(pty);
    shell("cd state/koma && rm *.state && sed -i '$s/.*/36000000 end/' *.replay && cp *.replay "
          "../../a");

    pty = start(_i ? "--continue" : NULL);
    if (!_i) {
        pty_wait_for(pty, "Continue");
        pty_type(pty, ACTION);
    }
    pty_wait_for(pty, "atching up");
    ck_assert_int_eq(pty_quit(pty), _i ? 128 + SIGINT : 0);
    pty_close(pty);
    ck_assert_int_eq(shell("cmp a $(ls state/koma/*.replay | head -1)").status, 0);
}

TEST(a_reloaded_game_can_be_watched_and_taken_over)
{
    scratch_write("a.map", CELLAR);
    struct pty *pty = start("--reload");
    pty_wait_for(pty, "cask 1;");
    pty_type(pty, RIGHT_DOWN);
    pty_wait_for(pty, "cask 3;");
    shell("sed -i 's/\"cask/\"keg/' a.map");
    pty_wait_for(pty, "The map is reloaded");
    quit_and_verify(pty);

    shell("cp state/koma/*.replay a.replay");
    pty = pty_start(&(struct pty_def){.arguments = PTY_LIST("watch", scratch_path("a.replay"))});
    pty_wait_for(pty, "keg 3;");
    pty_type(pty, " 0");
    pty_wait_for(pty, "cask 1;");
    pty_type(pty, "t");
    PTY_UNTIL(pty, !pty_shows(pty, "take over"));
    ck_assert(pty_shows(pty, "cask "));
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);
}
