/* Playing on a pty: keys, the mouse and the menus. */
#include "tests/support/playing.h"
#include "tests/support/test.h"
#include "tui/play/page_guard.h"

#define RIGHT_DOWN "\033[C"
#define RIGHT_UP "\033[1;1:3C"

enum {
    START_X = 100 * 32 + 16,
    START_Y = 30 * 32 + 16,
};

static void finish(struct pty *pty)
{
    ck_assert_int_eq(pty_quit(pty), 0);
    ck_assert(pty_is_restored(pty));
    pty_close(pty);
    playing_verify();
}

static bool shows_what_the_replay_draws(struct pty *pty)
{
    const char *drawn = shell("koma replay played.replay --screen").out;
    return strcmp(emulator_text(&pty->emulator), drawn) == 0;
}

/* The player's x in the last line of a trace. */
static double traced_x(const char *line_picker)
{
    const char *line = shell("koma replay played.replay --trace | %s", line_picker).out;
    const char *player = strstr(line, "\"name\":\"player\"");
    ck_assert_msg(player, "no player in %.300s", line);
    return strtod(strstr(player, "\"x\":") + 4, NULL);
}

/* Presses Space until nothing has the player's attention, as the bot's view of the game tells. */
static void talk_to_the_end(struct pty *pty)
{
    const char *command = "koma replay played.replay --trace | tail -n 1";
    for (int presses = 0; presses < 200; presses++) {
        if (presses > 0 && strstr(shell("%s", command).out, "\"message\":null"))
            return;
        pty_type(pty, "\033[32u");
        pty_idle(pty, 150);
        pty_type(pty, "\033[32;1:3u");
        pty_idle(pty, 50);
    }
    ck_abort_msg("the talk does not end");
}

TEST(the_village_is_walked_by_key_and_by_mouse_and_the_recording_verifies)
{
    struct pty *pty = playing_start("village", (struct pty_def){.kitty = true});
    pty_wait_for(pty, "Press Space");
    talk_to_the_end(pty);
    PTY_UNTIL(pty, !pty_shows(pty, "Press Space"));
    const double start_x = traced_x("tail -n 1");

    pty_type(pty, RIGHT_DOWN);
    PTY_UNTIL(pty, traced_x("tail -n 1") > start_x);
    pty_type(pty, RIGHT_UP);
    PTY_UNTIL(pty, playing_got("-right"));
    const double turn_x = traced_x("tail -n 1");

    pty_mouse(pty, 9, 12, true);
    pty_mouse(pty, 2, 12, true);
    PTY_UNTIL(pty, traced_x("tail -n 1") < turn_x);
    pty_mouse(pty, 2, 12, false);
    pty_wait_for(pty, "Menu");
    PTY_UNTIL(pty, playing_got("-pointer"));
    ck_assert(playing_got("\npointer "));
    finish(pty);
}

static const char *const TERMS[] = {"TERM=xterm-256color", "TERM=tmux-256color", "TERM=vt100"};

TEST_EACH(after_a_walk_the_screen_is_what_the_replay_draws, LENGTH(TERMS))
{
    struct pty *pty = playing_start(field_map("move=grid speed=8"),
                                    (struct pty_def){.environment = PTY_LIST(TERMS[_i])});
    pty_type(pty, "c");
    PTY_UNTIL(pty, playing_place(pty).y == START_Y + 32);
    pty_type(pty, "\033[D");
    PTY_UNTIL(pty, playing_place(pty).x == START_X);
    PTY_UNTIL(pty, shows_what_the_replay_draws(pty));
    pty_resize(pty, 101, 33);
    PTY_UNTIL(pty, playing_got("view 808 528") && shows_what_the_replay_draws(pty));
    finish(pty);
}

TEST(with_releases_shift_dashes_and_two_keys_make_a_diagonal)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){.kitty = true});
    pty_type(pty, "\033[57441u\033[100:68;2u\033[115:83;2u\033[57441;2:3u");
    PTY_UNTIL(pty, playing_place(pty).y > START_Y + 32);
    PTY_UNTIL(pty, playing_place(pty).x - START_X == playing_place(pty).y - START_Y);
    ck_assert_str_eq(playing_inputs(), "view 640 384\n+dash\n+right\n+down\n-dash\n");
    finish(pty);
}

TEST(in_a_russian_layout_the_keys_in_the_places_of_wasd_move_the_player)
{
    struct pty *pty = playing_start(field_map("move=grid"), (struct pty_def){.kitty = true});
    pty_type(pty, "\033[1092::97;;1092u\033[1092::97;1:3u");
    PTY_UNTIL(pty, playing_place(pty).x == START_X - 32);
    pty_type(pty, "\033[1089::99;5u\033[1089::99;5:3u");
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    pty_close(pty);
}

TEST(the_player_stops_when_the_terminal_loses_focus_with_a_key_held)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){.kitty = true});
    pty_type(pty, RIGHT_DOWN);
    PTY_UNTIL(pty, playing_place(pty).x > START_X);
    pty_lose_focus(pty);
    PTY_UNTIL(pty, playing_got("-right"));
    finish(pty);
}

TEST(keys_can_be_rebound_and_made_sticky)
{
    struct pty *pty =
        playing_start(field_map("speed=8"),
                      (struct pty_def){.arguments = PTY_LIST("--keys=diamond", "--sticky")});
    pty_type(pty, "h");
    PTY_UNTIL(pty, playing_place(pty).x > START_X + 100);
    pty_type(pty, "g");
    PTY_UNTIL(pty, playing_got("+right\n-right\n"));
    finish(pty);
}

/* A page takes no answer just after it has appeared. */
static void read_page(struct pty *pty, const char *last_words)
{
    pty_wait_for(pty, last_words);
    pty_idle(pty, 3 * PAGE_GUARD_MS);
}

static const char SAGE[] = "dir=0\nactor sage at=101,30 solid\non action\n"
                           "say \"Mind the rocks\"\nend";

TEST_EACH(holding_action_through_the_last_page_does_not_reopen_the_talk, 2)
{
    const bool kitty = _i;
    struct pty *pty = playing_start(field_map(SAGE), (struct pty_def){.kitty = kitty});
    pty_type(pty, kitty ? "\033[32u\033[32;1:3u" : " ");
    read_page(pty, "Mind the rocks");

    pty_type(pty, kitty ? "\033[32u" : " ");
    pty_idle(pty, 500);
    /* In pairs, so that a test that is held up does not seem to let go. */
    for (int repeats = 0; repeats < 8; repeats++) {
        pty_type(pty, kitty ? "\033[32;1:2u\033[32;1:2u" : "  ");
        pty_idle(pty, 60);
    }
    PTY_UNTIL(pty, !pty_shows(pty, "Mind"));
    ck_assert_uint_eq(text_count(playing_inputs(), "+action"), 2);
    finish(pty);
}

TEST_EACH(the_mouse_works_beyond_column_223_with_reports_split_or_joined, LENGTH(TERMS))
{
    struct pty *pty = playing_start(
        field_map(""), (struct pty_def){.columns = 300, .environment = PTY_LIST(TERMS[_i])});
    pty_type(pty, "\033[<0;26");
    pty_idle(pty, 80);
    pty_type(pty, "8;5M\033[<32;270;6M\033[<0;270;6m");
    PTY_UNTIL(pty, playing_got("-pointer"));
    ck_assert_str_eq(playing_inputs(),
                     "view 2400 384\n+pointer 2140 72\npointer 2156 88\n-pointer\n");
    finish(pty);
}

TEST(under_lag_a_click_lands_on_what_the_player_saw)
{
    struct pty *pty = playing_start(field_map("speed=8\nactor well at=96,33 label=\"W\"\n"
                                              "on action\nsay \"Splash\"\nend"),
                                    (struct pty_def){.kitty = true});
    const VTermPos well = emulator_find(&pty->emulator, "W");
    pty->mute = true;
    pty_type(pty, "\033[D");
    pty_idle(pty, 300);
    pty_type(pty, "\033[1;1:3D");
    PTY_UNTIL(pty, playing_got("-left"));
    pty_click(pty, well.col, well.row);
    pty->mute = false;
    pty_wait_for(pty, "Splash");
    finish(pty);
}

TEST(under_lag_a_click_follows_someone_who_has_walked_on)
{
    struct pty *pty = playing_start(field_map("speed=8\nactor walker at=96,33 label=\"W\" speed=8\n"
                                              "on press down\nwalk self to 90,33\nend\n"
                                              "on action\nsay \"Caught\"\nend"),
                                    (struct pty_def){.kitty = true});
    const VTermPos walker = emulator_find(&pty->emulator, "W");
    pty->mute = true;
    pty_type(pty, "\033[B\033[1;1:3B");
    PTY_UNTIL(pty, playing_got("-down"));
    PTY_UNTIL(pty,
              strstr(shell("koma replay played.replay --trace | tail -n 1").out, "\"x\":2896,"));
    pty_click(pty, walker.col, walker.row);
    pty->mute = false;
    pty_wait_for(pty, "Caught");
    finish(pty);
}

TEST(the_mouse_alone_can_act_dash_choose_and_quit)
{
    struct pty *pty = playing_start(field_map("\non press action\nchoose \"Tea?\"\n"
                                              "option \"Green\"\noption \"Black\"\nend\nend"),
                                    (struct pty_def){0});
    pty_click(pty, 40, 12);
    pty_click_on(pty, "Dash");
    PTY_UNTIL(pty, playing_got("+dash\n-dash\n"));
    pty_click_on(pty, "Act");
    read_page(pty, "Black");
    pty_click_on(pty, "Black");
    PTY_UNTIL(pty, playing_got("+action\n-action\nchoose 2\n"));
    pty_click_on(pty, "Menu");
    pty_click_on(pty, "Quit");
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    pty_close(pty);
    playing_verify();
}

TEST_EACH(the_pause_menu_shows_this_terminals_keys_and_restarts_the_scene, 2)
{
    const bool kitty = _i;
    struct pty *pty = playing_start(field_map("move=grid"), (struct pty_def){.kitty = kitty});
    pty_type(pty, kitty ? RIGHT_DOWN RIGHT_UP : "d");
    PTY_UNTIL(pty, playing_place(pty).x == START_X + 32);
    pty_type(pty, kitty ? "\033[27u" : "\033");
    pty_wait_for(pty, "Ctrl-C");
    ck_assert_int_eq(pty_shows(pty, "Shift"), kitty);
    ck_assert_int_eq(pty_shows(pty, "sticky"), !kitty);

    pty_type(pty, kitty ? "\033[B\033[13u" : "s\r");
    PTY_UNTIL(pty, playing_place(pty).x == START_X);
    ck_assert_str_eq(playing_inputs(), "view 640 384\n+right\n-right\nrestart\n");
    finish(pty);
}

static struct pty *start_saved_game(const char *map)
{
    const char *state = text_format("XDG_STATE_HOME=%s", scratch_path("state"));
    return playing_start(map, (struct pty_def){.environment = PTY_LIST(state)});
}

TEST_EACH(the_title_screen_offers_the_saved_game_to_keys_and_to_the_mouse, 2)
{
    const char *untitled = text_of_file(field_map("move=grid"));
    const char *map =
        scratch_write("titled.map", text_replace(untitled, "tile .", "title \"Field\"\ntile ."));
    struct pty *pty = start_saved_game(map);
    ck_assert(!pty_shows(pty, "Continue"));
    pty_type(pty, " ");
    PTY_UNTIL(pty, playing_place(pty).x == START_X);
    pty_type(pty, "d");
    PTY_UNTIL(pty, playing_place(pty).x == START_X + 32);
    finish(pty);

    pty = start_saved_game(map);
    if (_i)
        pty_click_on(pty, "Continue");
    else
        pty_type(pty, "\r");
    PTY_UNTIL(pty, playing_place(pty).x == START_X + 32);
    finish(pty);
}

TEST(a_scene_can_ask_for_sticky_keys_and_the_player_can_refuse)
{
    const char *plain = text_of_file(field_map("speed=8"));
    struct pty *pty = playing_start(
        scratch_write("fast.map", text_replace(plain, "scene field", "scene field sticky")),
        (struct pty_def){0});
    pty_type(pty, "d");
    PTY_UNTIL(pty, playing_place(pty).x > START_X + 100);
    pty_type(pty, "m");
    pty_wait_for(pty, "Sticky keys off");
    PTY_UNTIL(pty, playing_got("-right"));
    finish(pty);
}

TEST(the_overlay_key_shows_the_figures_and_hides_them)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){.kitty = true});
    pty_type(pty, "\033[111u");
    pty_wait_for(pty, "bytes/s");
    pty_type(pty, "\033[111u");
    PTY_UNTIL(pty, !pty_shows(pty, "bytes/s"));
    finish(pty);
}

TEST(a_still_picture_costs_no_bytes)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){0});
    const uint64_t bytes = pty->bytes_read;
    playing_wait_for_second(pty);
    ck_assert_uint_eq(pty->bytes_read, bytes);
    finish(pty);
}

TEST(a_failed_assertion_ends_the_game_with_status_1_and_its_line)
{
    struct pty *pty =
        playing_start(field_map("\non press action\nassert 1 == 2\nend"), (struct pty_def){0});
    pty_type(pty, " ");
    ck_assert_int_eq(pty_wait_exit(pty), 1);
    ck_assert(pty_is_restored(pty) && pty_shows(pty, "field.map:"));
    pty_close(pty);
}

TEST(koma_keys_shows_what_the_terminal_reports_and_each_input)
{
    struct pty *pty = pty_start(&(struct pty_def){.arguments = PTY_LIST("keys"), .kitty = true});
    pty_wait_for(pty, "Key releases   yes");
    pty_type(pty, "\033[1092::97u");
    pty_wait_for(pty, "press    \u0444, on the key of a -> left");
    pty_wait_for(pty, "Buttons held   left");
    pty_type(pty, "\033[1092::97;1:3u");
    pty_click(pty, 6, 2);
    pty_wait_for(pty, "release  mouse at column 7, row 3");
    ck_assert(pty_shows(pty, "Buttons held   none"));
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);
}

TEST(the_mouse_survives_any_change_of_size)
{
    struct pty *pty = playing_start(field_map(""), (struct pty_def){0});
    for (uint32_t i = 1; i <= 12; i++) {
        pty_resize(pty, i % 2 ? 20 : 150, i % 3 ? 8 : 50);
        PTY_UNTIL(pty, text_count(playing_inputs(), "view") > i);
        pty_click(pty, 3, 3);
        PTY_UNTIL(pty, text_count(playing_inputs(), "-pointer") == i);
    }
    ck_assert_int_eq(pty_quit(pty), 0);
    pty_close(pty);
}
