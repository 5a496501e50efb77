/* Keys, on a clock of our own, into a real world. */
#include "core/base/random.h"
#include "core/message/view.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"
#include "tui/input/keyboard.h"

static struct {
    koma_world *world;
    struct keymap keymap;
    struct keyboard keyboard;
    struct situation situation;
    int64_t now_ms;
    uint32_t presses[KOMA_POINTER];
    int64_t released_ms[KOMA_POINTER];
} desk;

static void start(const char *statements, uint32_t tap_ticks)
{
    memset(&desk, 0, sizeof desk);
    desk.world = world_in_room(400, 400, statements);
    desk.situation.tap_ticks = tap_ticks;
    keymap_init(&desk.keymap);
}

static void pass_on(void)
{
    for (koma_input input; keyboard_next(&desk.keyboard, &input);) {
        koma_world_input(desk.world, input);
        desk.presses[input.button] += input.kind == KOMA_INPUT_PRESS;
        if (input.kind == KOMA_INPUT_RELEASE)
            desk.released_ms[input.button] = desk.now_ms;
    }
}

static void wait_ms(int64_t duration_ms)
{
    for (const int64_t end_ms = desk.now_ms + duration_ms; desk.now_ms < end_ms;) {
        if (++desk.now_ms * KOMA_TICKS_PER_SECOND / 1000 < koma_world_tick(desk.world))
            continue;
        struct window_view window;
        desk.situation.stage = STAGE_WORLD;
        if (window_view(desk.world, &window))
            desk.situation.stage = window.shown < window.page.count ? STAGE_TYPING : STAGE_WAITING;
        keyboard_tick(&desk.keyboard, desk.situation, desk.now_ms);
        pass_on();
        run(desk.world, 1);
    }
}

static void send_key(struct key key)
{
    key = keyboard_hear(&desk.keyboard, key, desk.now_ms);
    keyboard_key(&desk.keyboard, key, keymap_find(&desk.keymap, key));
    pass_on();
}

static void type(uint32_t code)
{
    send_key((struct key){.code = code, .place = code});
}

static void exact(uint32_t code, enum stroke stroke)
{
    send_key((struct key){.code = code, .place = code, .stroke = stroke, .exact = true});
}

/* As a terminal without releases sends a held key. Ends on the last repeat. */
static void hold(uint32_t code, int64_t delay_ms, int64_t gap_ms, int64_t duration_ms)
{
    type(code);
    wait_ms(delay_ms);
    type(code);
    for (int64_t held_ms = delay_ms; held_ms < duration_ms; held_ms += gap_ms) {
        wait_ms(gap_ms);
        type(code);
    }
}

static bool is_held(koma_button button)
{
    return desk.keyboard.buttons & 1U << button;
}

static koma_vec moved_since(koma_vec from)
{
    const koma_vec at = player_of(desk.world).at;
    return (koma_vec){(at.x - from.x) / KOMA_UNIT, (at.y - from.y) / KOMA_UNIT};
}

TEST_EACH(a_tap_is_one_tile_on_a_grid_dashing_or_not, 2)
{
    start("player at=9,9 move=grid", 1);
    const koma_vec from = player_of(desk.world).at;
    wait_ms(20);
    if (_i)
        type(CODE_TAB);
    for (int taps = 1; taps <= 10; taps++) {
        type('d');
        wait_ms(300 + 7 * taps);
        ck_assert_int_eq(moved_since(from).x, 32L * taps);
    }
}

TEST(each_tap_walks_as_far_however_soon_it_follows)
{
    start("player at=9,9", 8);
    const koma_vec from = player_of(desk.world).at;
    wait_ms(20);
    for (int taps = 0; taps < 4; taps++) {
        type('s');
        wait_ms(110);
    }
    wait_ms(500);
    ck_assert_int_eq(moved_since(from).y, 64);
}

static const int64_t REPEAT_GAPS_MS[] = {25, 33, 40, 50};

TEST_EACH(release_takes_at_most_170_ms_at_usual_repeat_rates, LENGTH(REPEAT_GAPS_MS))
{
    start("player at=9,9", 8);
    wait_ms(20);
    hold('d', 500, REPEAT_GAPS_MS[_i], 2000);
    const int64_t last_ms = desk.now_ms;
    wait_ms(1000);
    ck_assert_uint_eq(desk.presses[KOMA_RIGHT], 2); /* the tap, and then the hold */
    ck_assert_int_ge(desk.released_ms[KOMA_RIGHT] - last_ms, 120);
    ck_assert_int_le(desk.released_ms[KOMA_RIGHT] - last_ms, 170);
}

static const int64_t JITTERED_GAPS_MS[] = {33, 40, 83};

TEST_EACH(a_hold_is_unbroken_under_60_ms_of_jitter, LENGTH(JITTERED_GAPS_MS))
{
    start("player at=9,9", 8);
    hold('d', 500, JITTERED_GAPS_MS[_i], 800);
    const uint32_t presses = desk.presses[KOMA_RIGHT];
    uint32_t random = 1;
    for (int64_t sent_ms = desk.now_ms, i = 0; i < 900; i++) {
        sent_ms += JITTERED_GAPS_MS[_i];
        wait_ms(sent_ms + random_between(&random, 0, 60) - desk.now_ms);
        type('d');
    }
    ck_assert_uint_eq(desk.presses[KOMA_RIGHT], presses);
}

TEST(another_direction_replaces_the_last_at_once)
{
    start("player at=9,9", 8);
    hold('e', 300, 33, 600);
    ck_assert(is_held(KOMA_UP) && is_held(KOMA_RIGHT));
    type('a');
    ck_assert_uint_eq(desk.keyboard.buttons, 1U << KOMA_LEFT);
}

TEST(a_held_direction_goes_on_while_action_is_held_after_it)
{
    start("player at=9,9", 8);
    hold('d', 500, 33, 800);
    const uint32_t presses = desk.presses[KOMA_RIGHT];
    hold(' ', 660, 33, 3000);
    ck_assert(is_held(KOMA_RIGHT) && is_held(KOMA_ACTION));
    ck_assert_uint_eq(desk.presses[KOMA_RIGHT], presses);
    wait_ms(170);
    ck_assert_uint_eq(desk.keyboard.buttons, 0);
}

TEST(held_action_goes_on_while_the_player_steers)
{
    start("player at=9,9", 8);
    hold(' ', 500, 33, 800);
    const uint32_t presses = desk.presses[KOMA_ACTION];
    hold('s', 500, 33, 1500);
    hold('d', 500, 33, 1500);
    ck_assert(is_held(KOMA_RIGHT) && is_held(KOMA_ACTION));
    ck_assert_uint_eq(desk.presses[KOMA_ACTION], presses);
    wait_ms(170);
    ck_assert_uint_eq(desk.keyboard.buttons, 0);
}

TEST(dash_does_not_drop_a_held_direction_but_the_stop_key_does)
{
    start("player at=9,9", 8);
    hold('d', 500, 33, 800);
    type(CODE_TAB);
    wait_ms(600);
    ck_assert(is_held(KOMA_RIGHT));
    ck_assert_uint_eq(desk.presses[KOMA_DASH], 1);
    type('x');
    ck_assert_uint_eq(desk.keyboard.buttons, 0);
}

TEST(sticky_keys_go_on_until_another_direction_or_the_stop_key)
{
    start("player at=9,9", 8);
    desk.situation.sticky = true;
    type('d');
    wait_ms(3000);
    type(' ');
    wait_ms(3000);
    ck_assert_uint_eq(desk.keyboard.buttons, 1U << KOMA_RIGHT);
    type('s');
    wait_ms(3000);
    ck_assert_uint_eq(desk.keyboard.buttons, 1U << KOMA_DOWN);
    type('5');
    ck_assert_uint_eq(desk.keyboard.buttons, 0);
}

TEST(the_strafe_key_keeps_the_facing_until_it_is_pressed_again)
{
    start("player at=9,9 dir=0", 8);
    wait_ms(20);
    type('f');
    for (int round = 0; round < 2; round++) {
        wait_ms(2000);
        type('s');
        wait_ms(300);
        ck_assert_int_eq(player_of(desk.world).dir, round * 90L * KOMA_DEGREE);
        type('f');
    }
}

TEST(with_releases_the_first_of_two_opposites_wins_and_nothing_times_out)
{
    start("player at=99,99", 8);
    const koma_vec from = player_of(desk.world).at;
    exact('d', STROKE_PRESS);
    exact('a', STROKE_PRESS);
    run(desk.world, 10);
    exact('d', STROKE_RELEASE);
    run(desk.world, 3);
    ck_assert_int_eq(moved_since(from).x, 14);
    wait_ms(5000);
    ck_assert(is_held(KOMA_LEFT));
}

TEST(two_keys_for_one_button_hold_it_until_both_are_up)
{
    start("player at=9,9", 8);
    exact('d', STROKE_PRESS);
    exact('e', STROKE_PRESS);
    exact('e', STROKE_REPEAT);
    exact('d', STROKE_RELEASE);
    ck_assert(is_held(KOMA_RIGHT));
    exact('e', STROKE_RELEASE);
    ck_assert_uint_eq(desk.keyboard.buttons, 0);
    ck_assert_uint_eq(desk.presses[KOMA_RIGHT], 1);
}

TEST(after_letting_go_a_repeat_takes_up_a_direction_but_not_action)
{
    start("player at=9,9", 8);
    exact('d', STROKE_PRESS);
    exact(' ', STROKE_PRESS);
    keyboard_let_go(&desk.keyboard);
    exact(' ', STROKE_REPEAT);
    exact('d', STROKE_REPEAT);
    ck_assert_uint_eq(desk.keyboard.buttons, 1U << KOMA_RIGHT);
}

static const char SAGE[] = "var talks 0\nplayer at=9,9 dir=0\nactor sage at=10,9 solid\n"
                           "on action\nset talks = talks + 1\nsay \"One.\"\n"
                           "say \"The second page is a good deal longer than the first, and "
                           "takes some seconds. It has stops. Several. Yes. Many. Indeed.\"\nend";

static bool page_is_complete(void)
{
    koma_message message;
    return koma_world_message(desk.world, &message) && message.complete;
}

static const int64_t DELAYS_MS[] = {250, 500, 660, 1000};

TEST_EACH(holding_action_turns_one_page_hurries_the_next_and_never_reopens, LENGTH(DELAYS_MS))
{
    start(SAGE, 8);
    type(' ');
    wait_ms(900);
    hold(' ', DELAYS_MS[_i], 33, 2400);
    ck_assert(page_is_complete());
    wait_ms(400);
    ck_assert(page_is_complete());

    hold(' ', DELAYS_MS[_i], 33, 3000);
    wait_ms(1000);
    ck_assert(!koma_world_message(desk.world, &(koma_message){0}));
    ck_assert_int_eq(var_named(desk.world, "talks"), 1);
    type(' ');
    wait_ms(200);
    ck_assert_int_eq(var_named(desk.world, "talks"), 2);
}

TEST(taps_of_action_at_any_pace_all_arrive)
{
    start(SAGE, 8);
    for (uint32_t taps = 1; taps <= 20; taps++) {
        type(' ');
        wait_ms(130 + 50 * taps);
        ck_assert_uint_eq(desk.presses[KOMA_ACTION], taps);
    }
}
