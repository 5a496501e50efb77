/* Pages, choices, menus and what is remembered, through the whole frontend on a simulated clock. */
#include "core/base/array.h"
#include "tests/support/desk.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* ---- Menus ---- */

static const char *const PAUSES[] = {"pj", "\033\033[B"};

TEST_EACH(the_pause_menu_takes_keys_before_it_has_been_drawn, LENGTH(PAUSES))
{
    desk_start((struct desk_def){0});
    desk_send(PAUSES[_i]);
    desk_wait(100);
    ck_assert(desk.frontend.session.paused);
    ck_assert_uint_eq(desk.frontend.session.pause.menu.selected, 1);
}

TEST_EACH(an_arrow_whose_escape_came_early_leaves_the_pause_as_it_was, 4)
{
    const bool paused = _i % 2;
    desk_start((struct desk_def){0});
    if (paused)
        desk_tap('p', 300);
    desk_send("\033");
    desk_wait(300);
    ck_assert(desk.frontend.session.paused != paused);
    desk_send(_i / 2 ? "OB" : "[B");
    desk_wait(300);
    ck_assert(desk.frontend.session.paused == paused);
    ck_assert_int_eq(desk_var("downs"), !paused);
}

TEST_EACH(a_held_pause_key_pauses_once, 2)
{
    desk_start((struct desk_def){.releases = _i});
    desk_down('p');
    desk_wait(50);
    desk.def.releases = false; /* a pause turns the reports off */
    desk_wait(1500);
    ck_assert(desk.frontend.session.paused);
}

TEST(the_key_that_leaves_a_menu_does_not_act_in_the_game_if_it_is_held)
{
    desk_start((struct desk_def){0});
    desk_tap('p', 300);
    desk_hold(' ', 1500);
    desk_wait(500);
    ck_assert(!desk.frontend.session.paused);
    ck_assert_int_eq(desk_var("actions"), 0);
}

/* ---- Pages ---- */

static const char SAGE[] = "dir=0\nactor sage at=101,100 solid\non action\nset n += 1\n"
                           "say \"First page, which is long. It has stops. Several. Yes. Many.\"\n"
                           "say \"Second page, just as long. It has stops. Several. Indeed.\"\nend";

static bool page_is_whole(const char *start)
{
    koma_message message;
    return koma_world_message(desk_world(), &message) && message.complete &&
           strncmp(message.text, start, strlen(start)) == 0;
}

static bool window_is_open(void)
{
    return koma_world_message(desk_world(), &(koma_message){0});
}

TEST_EACH(a_key_or_click_while_a_page_types_shows_it_whole_and_does_not_turn_it, 3)
{
    desk_start((struct desk_def){.statements = SAGE, .releases = _i == 1});
    desk_warm_up();
    desk_tap(' ', 800);
    ck_assert(window_is_open() && !page_is_whole(""));
    if (_i == 2)
        desk_click_on("First");
    else
        desk_tap(' ', 40);
    ck_assert(page_is_whole("First"));
    desk_wait(2000);
    ck_assert(page_is_whole("First"));
}

static const int32_t DELAYS_MS[] = {250, 500, 660, 1000};

TEST_EACH(a_hold_of_action_does_one_thing_to_a_page_and_never_reopens, LENGTH(DELAYS_MS) * 2)
{
    desk_start(
        (struct desk_def){.statements = SAGE, .delay_ms = DELAYS_MS[_i / 2], .releases = _i % 2});
    for (int page = 0; page < 2; page++) {
        desk_hold(' ', 3000);
        desk_wait(400);
        ck_assert(page_is_whole(page ? "Second" : "First"));
    }
    desk_hold(' ', 3000);
    desk_wait(1000);
    ck_assert(!window_is_open());
    ck_assert_int_eq(desk_var("n"), 1);
    desk_tap(' ', 200);
    ck_assert_int_eq(desk_var("n"), 2);
}

TEST_EACH(a_mashed_key_leaves_each_page_whole_for_a_quarter_of_a_second, 2)
{
    desk_start((struct desk_def){.statements = SAGE, .releases = _i});
    int64_t whole_ms[2] = {0};
    for (int taps = 0; taps < 100 && (taps == 0 || window_is_open()); taps++) {
        desk_tap(' ', 90);
        whole_ms[0] += page_is_whole("First") ? 90 : 0;
        whole_ms[1] += page_is_whole("Second") ? 90 : 0;
    }
    ck_assert(!window_is_open());
    ck_assert(whole_ms[0] >= 250 && whole_ms[1] >= 250);
    ck_assert_int_eq(desk_var("n"), 1);
}

/* ---- Choices ---- */

static const char TEA[] = "dir=0\nactor host at=101,100 solid\non action\nchoose \"Tea?\"\n"
                          "option \"Green\"\nset n = 1\noption \"Black\"\nset n = 2\n"
                          "option \"None\"\nset n = 3\nend\nend";

static void wait_for_choices(struct desk_def def, int64_t round_trip_ms)
{
    def.statements = TEA;
    desk_start(def);
    desk.frontend.display.facts.round_trip_us = round_trip_ms * 1000;
    desk_tap(' ', 40);
    while (!page_is_whole("Tea?"))
        desk_wait(1);
}

TEST_EACH(a_key_or_click_within_a_quarter_of_a_second_of_choices_is_ignored, 12)
{
    const bool early = _i % 2;
    const int64_t round_trip_ms = _i / 6 * 300L;
    wait_for_choices((struct desk_def){.releases = _i / 2 % 3 == 1}, round_trip_ms);
    desk_wait(round_trip_ms + (early ? 200 : 260));
    if (_i / 2 % 3 == 2) {
        desk_click_on("Black");
    } else {
        desk_tap('s', 40);
        desk_tap(' ', 40);
    }
    desk_wait(1000);
    ck_assert_int_eq(desk_var("n"), early ? 0 : 2);
}

TEST_EACH(a_mashed_key_picks_no_choice_until_it_rests, 2)
{
    desk_start((struct desk_def){.statements = TEA, .releases = _i});
    for (int taps = 0; taps < 30; taps++)
        desk_tap(' ', 100 + taps % 5 * 25);
    ck_assert(page_is_whole("Tea?"));
    desk_wait(300);
    desk_tap(' ', 500);
    ck_assert_int_eq(desk_var("n"), 1);
}

TEST_EACH(a_held_direction_moves_one_choice, 2)
{
    wait_for_choices((struct desk_def){.releases = _i}, 0);
    desk_wait(300);
    desk_hold('s', 1500);
    desk_tap(' ', 500);
    ck_assert_int_eq(desk_var("n"), 2);
}

/* ---- What is remembered ---- */

/* How far a first tap has gone when a delay of 250 ms is over. */
static double early_travel(struct desk_def def)
{
    desk_start(def);
    desk_tap('d', 270);
    return desk_moved_x();
}

TEST(the_repeat_delay_is_remembered_for_each_player_who_keeps_games)
{
    desk_start((struct desk_def){.delay_ms = 250, .saves = true, .player = "ann"});
    desk_warm_up();
    ASSERT_HAS(text_of_file(scratch_path("state/koma/players/ann/keyboard")), "delay-ms 250\n");
    ck_assert_double_gt(early_travel((struct desk_def){.saves = true, .player = "ann"}), 30);
    ck_assert_double_lt(early_travel((struct desk_def){.saves = true, .player = "bob"}), 22);

    desk_start((struct desk_def){.delay_ms = 250});
    desk_warm_up();
    ck_assert_double_lt(early_travel((struct desk_def){.saves = true}), 22);
}

TEST(a_remembered_delay_gives_way_to_another_keyboards)
{
    for (int32_t delay_ms = 250; delay_ms <= 660; delay_ms += 410) {
        desk_start((struct desk_def){.delay_ms = delay_ms, .saves = true});
        desk_hold('d', 1500);
        ck_assert_int_eq(desk_var("rights"), 1);
    }
    ASSERT_HAS(text_of_file(scratch_path("state/koma/keyboard")), "delay-ms 660\n");
}

static const char *const DAMAGE[] = {"echo repeat-delay-ms 5 >", "echo repeat-delay-ms 60000 >",
                                     "printf 'repeat-delay-ms 250' >", "mkdir", "mkfifo"};

TEST_EACH(a_damaged_or_unwritable_keyboard_file_is_harmless, LENGTH(DAMAGE))
{
    ck_assert_int_eq(shell("mkdir -p state/koma && %s state/koma/keyboard", DAMAGE[_i]).status, 0);
    ck_assert_double_eq_tol(early_travel((struct desk_def){.saves = true}), 18, 4);
    desk_wait(2000);
    desk_hold('d', 1500);
    ck_assert_int_eq(desk_var("rights"), 2);
}

static int count_tips_in_ten_holds(struct desk_def def)
{
    desk_start(def);
    int tips = 0;
    for (int holds = 0; holds < 10; holds++) {
        desk_hold(holds % 2 ? 'a' : 'd', 1000);
        tips += desk_shows("Press m for sticky keys");
        desk_wait(8000);
    }
    return tips;
}

TEST(sticky_keys_are_mentioned_once_and_only_where_they_would_help)
{
    ck_assert_int_eq(count_tips_in_ten_holds((struct desk_def){.releases = true}), 0);
    ck_assert_int_eq(count_tips_in_ten_holds((struct desk_def){.sticky = true}), 0);
    ck_assert_int_eq(count_tips_in_ten_holds((struct desk_def){.delay_ms = 250}), 0);
    ck_assert_int_eq(count_tips_in_ten_holds((struct desk_def){.statements = "move=thrust"}), 0);
    ck_assert_int_eq(count_tips_in_ten_holds((struct desk_def){.statements = "move=grid"}), 1);
    ck_assert_int_eq(count_tips_in_ten_holds((struct desk_def){.saves = true}), 1);
    ck_assert_int_eq(count_tips_in_ten_holds((struct desk_def){.saves = true}), 0);
}
