#include <string.h>

#include "core/input/input.h"
#include "tests/support/test.h"

/* `events` is a list such as "+l -l +r", over the first letters of the directions. */
static void tick(struct input *input, const char *events)
{
    static const char LETTERS[] = "lrud";
    for (; *events; events += events[2] ? 3 : 2) {
        const koma_button button = (koma_button)(strchr(LETTERS, events[1]) - LETTERS);
        input_add(input,
                  (koma_input){events[0] == '+' ? KOMA_INPUT_PRESS : KOMA_INPUT_RELEASE, button});
    }
    input_begin_tick(input);
}

static struct stick stick_of(const struct input *input)
{
    return input_stick(input, input->held);
}

TEST(a_tap_between_ticks_is_held_for_one_tick_and_released_in_the_next)
{
    struct input input = {0};
    tick(&input, "+l -l");
    ck_assert(input_held(&input, KOMA_LEFT) && input_pressed(&input, KOMA_LEFT));
    ck_assert(!input_released(&input, KOMA_LEFT));
    tick(&input, "");
    ck_assert(!input_held(&input, KOMA_LEFT) && input_released(&input, KOMA_LEFT));
    tick(&input, "");
    ck_assert_uint_eq(input.held | input.pressed | input.released, 0);
}

TEST(a_release_and_a_press_between_ticks_are_both_seen)
{
    struct input input = {0};
    tick(&input, "+u");
    tick(&input, "-u +u");
    ck_assert(input_released(&input, KOMA_UP) && input_pressed(&input, KOMA_UP) &&
              input_held(&input, KOMA_UP));
}

TEST(pressing_a_held_button_and_releasing_a_free_one_do_nothing)
{
    struct input input = {0};
    tick(&input, "+l +r");
    tick(&input, "+l -d");
    ck_assert_uint_eq(input.pressed | input.released, 0);
    ck_assert_int_eq(stick_of(&input).x, -1);
}

TEST(the_first_pressed_of_opposites_wins_until_it_is_released)
{
    struct input input = {0};
    tick(&input, "+r +l +u");
    ck_assert_int_eq(stick_of(&input).x, 1);
    ck_assert(!stick_of(&input).y_first);
    tick(&input, "+d -r");
    ck_assert_int_eq(stick_of(&input).x, -1);
    ck_assert_int_eq(stick_of(&input).y, -1);
    tick(&input, "-l +r -u +u");
    ck_assert_int_eq(stick_of(&input).y, 1);
    ck_assert(stick_of(&input).y_first);
}
