/* Moving by key, with and without releases, through the whole frontend on a simulated clock. */
#include "core/base/array.h"
#include "core/base/random.h"
#include "tests/support/desk.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const int32_t DELAYS_MS[] = {250, 500, 660};

/* ---- From rest ---- */

TEST_EACH(a_hold_from_rest_never_stays_200_ms_in_a_cell_and_is_one_press, 4)
{
    desk_start((struct desk_def){.gap_ms = _i & 1 ? 83 : 33});
    if (_i & 2)
        desk_warm_up();
    desk_hold('d', 2000);
    desk_wait(1000);
    ck_assert_int_le(desk.longest_cell_ms, 200);
    ck_assert_int_eq(desk_var("rights"), 1);
    ck_assert_double_gt(desk_moved_x(), 200);
}

TEST_EACH(the_first_hold_is_one_press_at_any_usual_delay, LENGTH(DELAYS_MS))
{
    desk_start((struct desk_def){.delay_ms = DELAYS_MS[_i]});
    desk_hold('d', 2000);
    desk_wait(1000);
    ck_assert_int_eq(desk_var("rights"), 1);
}

static const char *const SPEEDS[] = {"speed=1", "speed=2", "speed=4", "speed=13", "speed=40"};

TEST_EACH(a_tap_walks_at_most_a_tile_and_is_one_press, LENGTH(SPEEDS) * LENGTH(DELAYS_MS) * 2)
{
    desk_start((struct desk_def){.statements = SPEEDS[_i / 6], .delay_ms = DELAYS_MS[_i / 2 % 3]});
    desk_warm_up();
    if (_i % 2)
        desk_tap('\t', 100);
    desk_tap('d', 2000);
    ck_assert_double_le(desk_moved_x(), 32);
    ck_assert_double_ge(desk_moved_x(), 16);
    ck_assert_int_eq(desk_var("rights"), 1);
}

static const int64_t TAP_PERIODS_MS[] = {90, 110, 150, 300, 450, 500, 550, 700, 1000};

TEST_EACH(taps_at_any_pace_are_each_one_press_and_at_most_a_tile, LENGTH(TAP_PERIODS_MS) * 2)
{
    desk_start((struct desk_def){0});
    if (_i % 2)
        desk_warm_up();
    for (int taps = 0; taps < 6; taps++)
        desk_tap('d', TAP_PERIODS_MS[_i / 2]);
    desk_wait(2000);
    ck_assert_int_eq(desk_var("rights"), 6);
    ck_assert_double_le(desk_moved_x(), 6 * 32);
    ck_assert_double_ge(desk_moved_x(), 3 * 32);
}

TEST_EACH(on_a_grid_taps_at_any_pace_are_each_one_step, LENGTH(TAP_PERIODS_MS) * 2)
{
    desk_start((struct desk_def){.statements = "move=grid"});
    if (_i % 2)
        desk_tap('\t', 100);
    for (int taps = 0; taps < 6; taps++)
        desk_tap('d', TAP_PERIODS_MS[_i / 2]);
    desk_wait(2000);
    ck_assert_double_eq(desk_moved_x(), 6 * 32);
    ck_assert_int_eq(desk_var("rights"), 6);
}

TEST(on_a_grid_a_tap_is_one_step_when_late_ticks_run_all_at_once)
{
    desk_start((struct desk_def){.statements = "move=grid"});
    desk_tap('d', 500);
    desk_send("d");
    for (int ticks = 0; ticks < 30; ticks++)
        headless_tick(&desk.frontend);
    desk_wait(1000);
    ck_assert_double_eq(desk_moved_x(), 2 * 32);
}

TEST_EACH(a_hold_on_a_grid_is_two_presses_dashing_or_not, 2)
{
    desk_start((struct desk_def){.statements = "move=grid", .gap_ms = 50});
    if (_i)
        desk_tap('\t', 100);
    desk_hold('d', 2000);
    ck_assert_int_eq(desk_var("rights"), 2);
}

TEST(quick_taps_after_a_pause_are_not_slow_repeats_on_a_keyboard_known_to_be_fast)
{
    desk_start((struct desk_def){0});
    desk_warm_up();
    desk_tap('d', 500);
    for (int taps = 0; taps < 5; taps++)
        desk_tap('d', 90);
    desk_wait(1000);
    ck_assert_int_eq(desk_var("rights"), 6);
}

TEST(a_glide_changes_its_strength_only_a_few_times_however_unevenly_ticks_come)
{
    desk_start((struct desk_def){0});
    const uint8_t *strength = &desk.frontend.session.keyboard.strengths[KOMA_RIGHT];
    desk_send("d");
    int changes = 0;
    for (uint32_t random = 1; desk_is_held(KOMA_RIGHT);) {
        const uint8_t before = *strength;
        desk.frontend.now_ms += random_between(&random, 0, 33);
        headless_tick(&desk.frontend);
        changes += *strength != before;
    }
    ck_assert_int_le(changes, 6);
}

TEST(with_inertia_a_tap_is_a_short_push)
{
    desk_start((struct desk_def){.statements = "move=accel"});
    desk_tap('d', 1000);
    ck_assert_double_eq_tol(player_of(desk_world()).velocity.x / (double)KOMA_UNIT, 1.6, 0.1);
}

/* ---- Letting go ---- */

static const int32_t REPEAT_GAPS_MS[] = {25, 33, 40, 50};

TEST_EACH(release_takes_at_most_170_ms_at_usual_repeat_rates, LENGTH(REPEAT_GAPS_MS))
{
    desk_start((struct desk_def){.gap_ms = REPEAT_GAPS_MS[_i]});
    desk_hold('d', 2000);
    desk_wait(60);
    ck_assert(desk_is_held(KOMA_RIGHT));
    desk_wait(110);
    ck_assert(!desk_is_held(KOMA_RIGHT));
}

static const int32_t JITTERED_GAPS_MS[] = {33, 40, 83};

TEST_EACH(a_hold_is_unbroken_under_60_ms_of_jitter, LENGTH(JITTERED_GAPS_MS))
{
    desk_start((struct desk_def){.statements = "speed=0.25", .gap_ms = JITTERED_GAPS_MS[_i]});
    desk_hold('d', 501 + 9 * JITTERED_GAPS_MS[_i]);
    uint32_t random = 1;
    for (int64_t sent_ms = desk.frontend.now_ms, i = 0; i < 900; i++) {
        sent_ms += JITTERED_GAPS_MS[_i];
        desk_wait(sent_ms + random_between(&random, 0, 60) - desk.frontend.now_ms);
        headless_read(&desk.frontend, "d", 1);
    }
    ck_assert_int_eq(desk_var("rights"), 1);
}

/* ---- Turns ---- */

TEST_EACH(a_turn_while_walking_keeps_the_full_speed, LENGTH(DELAYS_MS))
{
    desk_start((struct desk_def){.delay_ms = DELAYS_MS[_i]});
    desk_hold('d', 1000);
    desk_hold('s', 200);
    const double turn_x = desk_moved_x();
    desk_hold('a', 2000);
    ck_assert_double_eq_tol(desk_moved_y(), 24, 2.1);
    ck_assert_double_eq_tol(turn_x - desk_moved_x(), 240, 2.1);
    ck_assert_int_eq(desk_var("downs") + desk_var("lefts"), 2);
}

TEST(a_turn_with_inertia_pushes_at_full_strength)
{
    desk_start((struct desk_def){.statements = "move=accel max-speed=30"});
    desk_hold('d', 700);
    desk_hold('s', 1000);
    ck_assert_double_eq_tol(player_of(desk_world()).velocity.y / (double)KOMA_UNIT, 12, 0.3);
}

TEST(on_a_grid_a_tap_while_moving_is_one_step)
{
    desk_start((struct desk_def){.statements = "move=grid"});
    desk_hold('d', 1200);
    desk_tap('s', 2000);
    ck_assert_double_eq(desk_moved_y(), 32);
}

TEST_EACH(thrust_goes_on_through_a_turn, 2)
{
    desk_start((struct desk_def){.statements = "move=thrust dir=0"});
    desk_hold('w', _i ? 300 : 1000);
    desk_down('d');
    for (int i = 0; i < 100; i++) {
        desk_wait(17);
        ck_assert(desk_is_held(KOMA_RIGHT));
        ck_assert_int_eq(desk.frontend.session.keyboard.strengths[KOMA_UP], STRENGTH_FULL);
    }
    desk_up('d');
    desk_wait(170);
    ck_assert(!desk_is_held(KOMA_UP) && !desk_is_held(KOMA_RIGHT));
    ck_assert_int_eq(desk_var("ups"), 1);
}

TEST(pressing_up_again_after_a_turn_does_not_weaken_the_thrust)
{
    desk_start((struct desk_def){.statements = "move=thrust dir=0"});
    desk_hold('w', 1000);
    desk_tap('d', 300);
    desk_hold('w', 400);
    ck_assert_int_eq(desk.frontend.session.keyboard.strengths[KOMA_UP], STRENGTH_FULL);
    ck_assert(!desk_is_held(KOMA_RIGHT));
}

TEST(a_ship_turns_a_little_at_a_tap_and_further_the_longer_the_hold)
{
    static const int64_t HOLDS_MS[] = {100, 600, 800, 1500};
    koma_fixed last = 0;
    for (size_t i = 0; i < LENGTH(HOLDS_MS); i++) {
        desk_start((struct desk_def){.statements = "move=thrust dir=0"});
        desk_hold('w', 1000);
        desk_hold('d', HOLDS_MS[i]);
        desk_wait(1000);
        const koma_fixed dir = player_of(desk_world()).dir;
        ck_assert(i > 0 ? dir > last + 10 * KOMA_DEGREE : dir > 0 && dir < 25 * KOMA_DEGREE);
        last = dir;
    }
}

/* ---- Links that batch ---- */

TEST_EACH(keys_that_arrive_together_all_count_in_order, 2)
{
    desk_start((struct desk_def){.statements = _i ? "move=grid\non press action\n"
                                                    "set n = player.row\nend"
                                                  : "\non press action\nset n = player.row\nend"});
    desk_send("dddss a");
    desk_wait(3000);
    ck_assert_double_eq_tol(desk_moved_x(), 64, 2);
    ck_assert_double_eq_tol(desk_moved_y(), 64, 2);
    ck_assert_int_eq(desk_var("rights"), 3);
    ck_assert_int_eq(desk_var("n"), 102);
}

TEST(a_batch_of_one_key_after_a_repeat_delay_is_a_hold)
{
    desk_start((struct desk_def){0});
    desk_tap('d', 600);
    desk_send("dddddddddd");
    desk_wait(3000);
    ck_assert_int_eq(desk_var("rights"), 1);
    ck_assert_double_lt(desk_moved_x(), 3 * 32);
}

TEST(a_stall_within_a_hold_is_not_made_up_for_or_taken_for_the_delay)
{
    desk_start((struct desk_def){0});
    desk_hold('d', 1000);
    desk_wait(900);
    const double stalled_x = desk_moved_x();
    desk_send("ddddddddddddddddddddddddddd");
    desk_wait(3000);
    ck_assert_double_lt(desk_moved_x() - stalled_x, 32);
    ck_assert_int_eq(cadence_known_delay_ms(&desk.frontend.session.keyboard.cadence), 500);
}

TEST(the_stop_key_drops_the_steps_that_wait)
{
    desk_start((struct desk_def){.statements = "move=grid"});
    desk_send("dddddd");
    desk_wait(100);
    desk_tap('x', 2000);
    ck_assert_double_eq(desk_moved_x(), 32);
}

/* mosh sends every half round trip. Each run starts at another point of that period. */
TEST_EACH(a_key_held_over_mosh_stays_held_at_a_400_ms_round_trip, 20)
{
    desk_start((struct desk_def){.batch_ms = 200, .delay_ms = _i % 2 ? 500 : 250});
    desk_wait(_i / 2 * 20L);
    for (int holds = 1; holds <= 3; holds++) {
        desk_hold('d', 5000);
        desk_wait(600);
        ck_assert(!desk_is_held(KOMA_RIGHT));
        ck_assert_int_eq(desk_var("rights"), holds);
        desk_wait(1470);
    }
    ck_assert_double_gt(desk_moved_x(), 3 * 500);
}

/* ---- Other keys with a direction ---- */

TEST(a_held_direction_goes_on_while_action_is_held_after_it)
{
    desk_start((struct desk_def){.delay_ms = 660});
    desk_hold('d', 900);
    desk_hold(' ', 3000);
    ck_assert(desk_is_held(KOMA_RIGHT) && desk_is_held(KOMA_ACTION));
    ck_assert_int_eq(desk_var("rights"), 1);
    ck_assert_int_eq(desk_var("actions"), 2); /* the tap, and then the hold */
    desk_wait(170);
    ck_assert(!desk_is_held(KOMA_RIGHT) && !desk_is_held(KOMA_ACTION));
}

TEST(held_action_goes_on_while_the_player_steers)
{
    desk_start((struct desk_def){.statements = "dir=180"});
    desk_hold(' ', 800);
    const int32_t presses = desk_var("actions");
    desk_hold('s', 1500);
    desk_hold('d', 1500);
    ck_assert(desk_is_held(KOMA_RIGHT) && desk_is_held(KOMA_ACTION));
    ck_assert_int_eq(desk_var("actions"), presses);
    ck_assert_int_eq(player_of(desk_world()).dir, 180L * KOMA_DEGREE);
    desk_wait(170);
    ck_assert(!desk_is_held(KOMA_RIGHT) && !desk_is_held(KOMA_ACTION));
}

TEST_EACH(taps_of_action_at_any_pace_all_arrive, LENGTH(TAP_PERIODS_MS))
{
    desk_start((struct desk_def){0});
    for (int taps = 1; taps <= 6; taps++) {
        desk_tap(' ', TAP_PERIODS_MS[_i]);
        ck_assert_int_eq(desk_var("actions"), taps);
    }
}

TEST(a_held_dash_key_acts_once_and_keeps_the_player_moving_until_the_stop_key)
{
    desk_start((struct desk_def){0});
    desk_hold('d', 800);
    desk_hold('\t', 1500);
    ck_assert(desk_is_held(KOMA_RIGHT));
    ck_assert_int_eq(desk_var("dashes"), 1);
    ck_assert_int_eq(desk_var("rights"), 1);
    desk_send("x");
    ck_assert(!desk_is_held(KOMA_RIGHT));
}

TEST(the_strafe_key_keeps_the_facing_until_it_is_pressed_again)
{
    desk_start((struct desk_def){.statements = "dir=0"});
    for (int round = 0; round < 2; round++) {
        desk_tap('f', 2000);
        desk_tap('s', 300);
        ck_assert_int_eq(player_of(desk_world()).dir, round * 90L * KOMA_DEGREE);
    }
}

/* ---- Sticky keys ---- */

TEST(sticky_keys_go_on_at_full_speed_until_another_direction_or_the_stop_key)
{
    desk_start((struct desk_def){.sticky = true});
    desk_tap('d', 3000);
    desk_tap(' ', 3000);
    desk_tap('s', 3000);
    desk_tap('5', 1000);
    ck_assert_double_eq_tol(desk_moved_x(), 720, 2.1);
    ck_assert_double_eq_tol(desk_moved_y(), 360, 2.1);
}

TEST(with_sticky_keys_a_ship_keeps_its_thrust_and_does_not_spin)
{
    desk_start((struct desk_def){.statements = "move=thrust dir=0", .sticky = true});
    desk_tap('w', 1000);
    desk_tap('d', 2000);
    ck_assert(desk_is_held(KOMA_UP) && !desk_is_held(KOMA_RIGHT));
    desk_tap('s', 100);
    ck_assert(!desk_is_held(KOMA_UP));
}

/* ---- With releases ---- */

TEST(with_releases_the_first_of_two_opposites_wins_and_nothing_times_out)
{
    desk_start((struct desk_def){.releases = true});
    desk_down('d');
    desk_hold('a', 500);
    ck_assert_double_eq(desk_moved_x(), 60);
    desk_wait(5000);
    ck_assert(desk_is_held(KOMA_RIGHT));
}

TEST(two_keys_for_one_button_hold_it_until_both_are_up)
{
    desk_start((struct desk_def){.releases = true});
    desk_down('d');
    desk_down('e');
    desk_wait(600);
    desk_up('d');
    desk_wait(100);
    ck_assert(desk_is_held(KOMA_RIGHT));
    desk_up('e');
    desk_wait(20);
    ck_assert(!desk_is_held(KOMA_RIGHT) && !desk_is_held(KOMA_UP));
    ck_assert_int_eq(desk_var("rights"), 1);
}

TEST_EACH(after_losing_the_focus_a_repeat_takes_up_a_direction_but_not_action, 2)
{
    desk_start((struct desk_def){.releases = true});
    desk_down(_i ? 'd' : ' ');
    desk_send("\033[O");
    desk_wait(600);
    ck_assert_int_eq(desk_is_held(_i ? KOMA_RIGHT : KOMA_ACTION), _i);
}

/* The terminal's reports are off while nobody plays, and the first key turns them on again. */
TEST_EACH(a_key_that_went_down_before_releases_were_reported_is_handed_over, 2)
{
    desk_start((struct desk_def){.releases = true, .sticky = true});
    desk.def.releases = false;
    desk_down('d');
    desk.def.releases = true;
    desk_wait(_i ? 2000 : 100);
    desk_up('d');
    desk_wait(20);
    ck_assert(!desk_is_held(KOMA_RIGHT));
    ck_assert_int_eq(desk_var("rights"), 1);
    ck_assert_int_le(desk.longest_cell_ms, 200);
    ck_assert_double_gt(desk_moved_x(), _i ? 200 : 8);
}

TEST(a_key_whose_release_came_before_the_reports_were_on_does_not_stick)
{
    desk_start((struct desk_def){.releases = true, .sticky = true});
    desk_send("d");
    desk_wait(1000);
    ck_assert(!desk_is_held(KOMA_RIGHT));
    ck_assert_double_le(desk_moved_x(), 32);
}
