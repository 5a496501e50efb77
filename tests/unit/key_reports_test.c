#include "tests/support/test.h"
#include "tui/input/key_reports.h"

static struct key_reports reports;

static struct key exact(uint32_t code, uint32_t place, enum stroke stroke, int64_t now_ms)
{
    const struct key key = {.code = code, .place = place, .stroke = stroke, .exact = true};
    return key_reports_hear(&reports, key, now_ms);
}

static struct key legacy(uint32_t code, int64_t now_ms)
{
    return key_reports_hear(&reports, (struct key){.code = code, .place = code}, now_ms);
}

TEST(they_go_off_after_30_s_with_no_key_down_and_on_at_the_next_key)
{
    exact('a', 'a', STROKE_PRESS, 500);
    exact('a', 'a', STROKE_RELEASE, 1000);
    ck_assert(key_reports_wanted(&reports, 30999));
    ck_assert(!key_reports_wanted(&reports, 31000));
    legacy('a', 50000);
    ck_assert(key_reports_wanted(&reports, 50000));
    ck_assert(!key_reports_wanted(&reports, 80000));
}

TEST(a_key_that_is_held_in_silence_keeps_them_on_but_not_for_ever)
{
    exact('w', 'w', STROKE_PRESS, 0);
    exact('a', 'a', STROKE_PRESS, 0);
    exact('a', 'a', STROKE_RELEASE, 0);
    ck_assert(key_reports_wanted(&reports, 60000));
    ck_assert(!key_reports_wanted(&reports, KEY_REPORTS_HELD_MAX_MS));
}

TEST(a_pause_turns_them_off_once_its_key_is_up)
{
    exact('p', 'p', STROKE_PRESS, 0);
    key_reports_set_paused(&reports, true, 0);
    ck_assert(key_reports_wanted(&reports, 660));
    exact('p', 'p', STROKE_REPEAT, 660);
    ck_assert(key_reports_wanted(&reports, 900));
    exact('p', 'p', STROKE_RELEASE, 900);
    ck_assert(!key_reports_wanted(&reports, 900));
    legacy('j', 1000);
    ck_assert(!key_reports_wanted(&reports, 1000));
    key_reports_set_paused(&reports, false, 90000);
    ck_assert(key_reports_wanted(&reports, 90000));
}

TEST(saying_again_that_the_game_runs_does_not_keep_them_on)
{
    key_reports_set_paused(&reports, false, 29000);
    ck_assert(!key_reports_wanted(&reports, 30000));
}

TEST(they_are_off_from_a_loss_of_focus_until_a_press)
{
    exact('a', 'a', STROKE_PRESS, 0);
    key_reports_lose_focus(&reports);
    exact('a', 'a', STROKE_RELEASE, 1);
    ck_assert(!key_reports_wanted(&reports, 1));
    legacy('a', 2);
    ck_assert(key_reports_wanted(&reports, 2));
}

TEST(a_repeat_and_a_release_match_their_press_whatever_shift_has_done)
{
    exact('+', '=', STROKE_PRESS, 0);
    ck_assert_uint_eq(exact('=', '=', STROKE_REPEAT, 0).code, '+');
    ck_assert_uint_eq(exact('=', '=', STROKE_RELEASE, 0).code, '+');
    ck_assert_uint_eq(exact('=', '=', STROKE_PRESS, 0).code, '=');
    ck_assert_uint_eq(exact('+', '=', STROKE_RELEASE, 0).code, '=');
    ck_assert(!key_reports_forget_down(&reports));
}

TEST(a_russian_key_keeps_its_place_with_the_reports_off)
{
    ck_assert_uint_eq(legacy(0x437, 0).place, 0x437);
    exact(0x437, 'p', STROKE_PRESS, 0);
    ck_assert_uint_eq(legacy(0x437, 0).place, 'p');
}
