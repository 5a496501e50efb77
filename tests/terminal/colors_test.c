/* Which colours a terminal is sent. */
#include "tests/support/pty.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum {
    IN_RGB = -1,
    IN_DEFAULT = -2,
};

static struct pty *start(const char *tile, const char *const *environment, const char *option,
                         bool kitty)
{
    scratch_write("a.map", text_format("koma-map 1\ntile x %s\nscene s\n|xxx\n|xxx\n", tile));
    struct pty *pty =
        pty_start(&(struct pty_def){.arguments = PTY_LIST("play", scratch_path("a.map"), option),
                                    .environment = environment,
                                    .kitty = kitty});
    return pty;
}

static VTermScreenCell tile_cell(struct pty *pty)
{
    const VTermPos at = emulator_find(&pty->emulator, "xxxx");
    return emulator_cell(&pty->emulator, at.col, at.row);
}

/* Its number in the palette, if it has one. */
static int kind_of(VTermColor color)
{
    if (VTERM_COLOR_IS_DEFAULT_BG(&color) || VTERM_COLOR_IS_DEFAULT_FG(&color))
        return IN_DEFAULT;
    return VTERM_COLOR_IS_RGB(&color) ? IN_RGB : color.indexed.idx;
}

static const struct {
    const char *environment[3], *option;
    const char *answer; /* a string that the terminal answers with */
    bool kitty;
    int ground;
} CASES[] = {
    {.ground = 24},
    {{"COLORTERM=truecolor"}, .ground = IN_RGB},
    {{"TERM=xterm-direct"}, .ground = IN_RGB},
    {.answer = "\033P>|tmux 3.3a\033\\", .ground = IN_RGB},
    {.answer = "\033P1$r0;38:2::1:2:3m\033\\", .ground = IN_RGB},
    {.answer = "\033P1$r0;38;5;16m\033\\", .ground = 24},
    {.kitty = true, .ground = IN_RGB},
    {{"TERM=xterm", "COLORTERM=truecolor"}, .kitty = true, .ground = 4},
    {{"NO_COLOR=1", "COLORTERM=truecolor"}, .kitty = true, .ground = IN_DEFAULT},
    {{"NO_COLOR=1"}, "--colors=256", .kitty = true, .ground = 24},
    {{"TERM=vt100"}, "--colors=true", .ground = IN_RGB},
    {{"COLORTERM=truecolor"}, "--colors=16", .ground = 4},
    {{"COLORTERM=truecolor"}, "--colors=0", .ground = IN_DEFAULT},
};

/* Goes through the menu, so that there are frames after every answer is in. */
static void settle(struct pty *pty)
{
    pty_wait_for(pty, "xxxx");
    pty_type(pty, "p");
    pty_wait_for(pty, "Resume");
    pty_type(pty, "p");
    PTY_UNTIL(pty, !pty_shows(pty, "Resume") && pty_shows(pty, "xxxx"));
}

TEST_EACH(the_depth_follows_the_option_the_environment_and_the_answers, LENGTH(CASES))
{
    struct pty *pty = start("color=#ffffff background=#28588c", CASES[_i].environment,
                            CASES[_i].option, CASES[_i].kitty);
    pty->emulator.string_answer = CASES[_i].answer;
    settle(pty);
    ck_assert_int_eq(kind_of(tile_cell(pty).bg), CASES[_i].ground);
    const bool may_ask = !CASES[_i].environment[0] && !CASES[_i].option;
    ck_assert_int_eq(pty->emulator.was_asked_for_string, may_ask);
    ck_assert_int_eq(pty_quit(pty), 0);
    ck_assert_uint_eq(pty_leftovers(pty), 0);
    pty_close(pty);
}

TEST(pale_text_is_darkened_on_a_terminal_that_says_it_is_light)
{
    struct pty *pty = start("color=#fff8a0", NULL, NULL, true);
    pty->emulator.string_answer = "\033]11;rgb:ffff/ffff/ffff\033\\";
    settle(pty);
    VTermColor color = tile_cell(pty).fg;
    vterm_screen_convert_color_to_rgb(pty->emulator.screen, &color);
    ck_assert_uint_lt(color.rgb.green, 0xc0);
    pty_close(pty);
}

TEST(white_text_with_no_ground_is_the_terminals_own)
{
    struct pty *pty = start("color=#ffffff", NULL, NULL, false);
    settle(pty);
    ck_assert_int_eq(kind_of(tile_cell(pty).fg), IN_DEFAULT);
    pty_close(pty);
}

/* The picture is far more than one frame's ration, and nothing in it moves. */
TEST(a_still_picture_that_is_rationed_gets_finished)
{
    scratch_write("a.map", "koma-map 1\ntile x color=#ffffff background=#28588c\n|x\nframe\n|ab\n"
                           "scene s vary=20 extend\n|x\n");
    struct pty *pty =
        pty_start(&(struct pty_def){.arguments = PTY_LIST("play", scratch_path("a.map")),
                                    .environment = PTY_LIST("COLORTERM=truecolor"),
                                    .columns = 300,
                                    .rows = 90});
    pty_wait_for(pty, "ab");
    for (int32_t row = 0; row < 90; row++)
        PTY_UNTIL(pty, kind_of(emulator_cell(&pty->emulator, 0, row).bg) != IN_DEFAULT);
    pty_close(pty);
}

static bool watch_shows_flash(const char *replay, const char *const *environment)
{
    struct pty *pty = pty_start(&(struct pty_def){
        .arguments = PTY_LIST("watch", replay, "--start=9", "--paused", "--colors=true"),
        .environment = environment});
    pty_wait_for(pty, "xxxx");
    const bool flashes = tile_cell(pty).bg.rgb.red > 0;
    pty_close(pty);
    return flashes;
}

TEST(watch_draws_no_flash_for_a_player_who_turned_them_off)
{
    const char *map =
        scratch_write("a.map", "koma-map 1\ntile x background=#000000\nscene s\n|xxx\n|xxx\n"
                               "on start\nflash over 600\nend\n");
    const char *replay = scratch_write("a.replay", "koma-replay 1\nmap a.map\n99 end\n");
    const char *const *home = PTY_LIST(text_format("XDG_STATE_HOME=%s", scratch_path("state")));
    ck_assert(watch_shows_flash(replay, home));

    struct pty *pty =
        pty_start(&(struct pty_def){.arguments = PTY_LIST("play", map), .environment = home});
    pty_wait_for(pty, "xxxx");
    pty_type(pty, "p");
    pty_wait_for(pty, "shaking: on");
    pty_type(pty, "\033[A\r");
    pty_wait_for(pty, "shaking: off");
    pty_close(pty);
    ck_assert(!watch_shows_flash(replay, home));
}
