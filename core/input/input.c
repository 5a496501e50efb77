#include "core/input/input.h"

#include <assert.h>
#include <string.h>

const char *const BUTTON_NAMES[BUTTON_COUNT] = {
    [KOMA_LEFT] = "left",       [KOMA_RIGHT] = "right",   [KOMA_UP] = "up",
    [KOMA_DOWN] = "down",       [KOMA_ACTION] = "action", [KOMA_DASH] = "dash",
    [KOMA_POINTER] = "pointer",
};

static bool is_within(koma_input event, int32_t least)
{
    return event.x >= least && event.y >= least && event.x <= KOMA_VIEW_MAX &&
           event.y <= KOMA_VIEW_MAX;
}

bool input_is_valid(koma_input event)
{
    switch (event.kind) {
    case KOMA_INPUT_PRESS:
    case KOMA_INPUT_RELEASE:
        return (uint32_t)event.button < BUTTON_COUNT && is_within(event, -KOMA_VIEW_MAX);
    case KOMA_INPUT_POINT:
        return is_within(event, -KOMA_VIEW_MAX);
    case KOMA_INPUT_VIEW:
        return is_within(event, 1);
    case KOMA_INPUT_CHOOSE:
        return event.choice >= 1 && event.choice <= KOMA_CHOICE_MAX;
    case KOMA_INPUT_SHARE:
        return (uint32_t)event.button < DIRECTION_COUNT && event.x >= 1 && event.x <= FULL_SHARE;
    case KOMA_INPUT_RESTART:
    case KOMA_INPUT_SKIP:
        return true;
    }
    return false;
}

static void keep_only(struct press_order *order, uint8_t buttons)
{
    struct press_order kept = {0};
    for (uint8_t i = 0; i < order->count; i++)
        if (buttons & button_bit(order->buttons[i]))
            kept.buttons[kept.count++] = order->buttons[i];
    *order = kept;
}

static void press(struct input *input, koma_button button)
{
    const uint8_t bit = button_bit(button);
    if ((uint32_t)button < DIRECTION_COUNT)
        input->next.shares[button] = FULL_SHARE;
    if (input->next.down & bit)
        return;
    input->next.down |= bit;
    input->next.pressed |= bit;
    if ((uint32_t)button < DIRECTION_COUNT) {
        struct press_order *order = &input->next.order;
        keep_only(order, (uint8_t)~bit);
        order->buttons[order->count++] = (uint8_t)button;
    }
}

void input_add(struct input *input, koma_input event)
{
    assert(input_is_valid(event));
    switch (event.kind) {
    case KOMA_INPUT_PRESS:
        if (event.button == KOMA_POINTER)
            input->next.pointer = (koma_vec){event.x, event.y};
        press(input, event.button);
        break;
    case KOMA_INPUT_RELEASE:
        input->next.down &= (uint8_t)~button_bit(event.button);
        break;
    case KOMA_INPUT_POINT:
        input->next.pointer = (koma_vec){event.x, event.y};
        break;
    case KOMA_INPUT_CHOOSE:
        input->next.choice = event.choice;
        break;
    case KOMA_INPUT_RESTART:
        input->next.restart = true;
        break;
    case KOMA_INPUT_SHARE:
        input->next.shares[event.button] = (uint8_t)event.x;
        break;
    case KOMA_INPUT_SKIP:
        input->next.skip = true;
        break;
    case KOMA_INPUT_VIEW:
        break;
    }
}

void input_begin_tick(struct input *input)
{
    /* A button that was held and is pressed again must have been released in between. */
    input->released = input->held & (uint8_t)(~input->next.down | input->next.pressed);
    input->pressed = input->next.pressed;
    input->held = input->next.down | input->next.pressed;
    keep_only(&input->next.order, input->held);
    input->order = input->next.order;
    memcpy(input->shares, input->next.shares, sizeof input->shares);
    input->pointer = input->next.pointer;
    input->choice = input->next.choice;
    input->restart = input->next.restart;
    input->skip = input->next.skip;

    input->next.pressed = 0;
    input->next.choice = 0;
    input->next.restart = input->next.skip = false;
}

struct stick input_stick(const struct input *input, uint8_t buttons)
{
    struct stick stick = {0};
    bool settled[2] = {false, false};
    for (uint8_t i = 0; i < input->order.count; i++) {
        const koma_button button = input->order.buttons[i];
        const bool vertical = button == KOMA_UP || button == KOMA_DOWN;
        if (settled[vertical])
            continue;
        settled[vertical] = true;
        if (!(buttons & button_bit(button)))
            continue;
        if (vertical) {
            stick.y = button == KOMA_UP ? -1 : 1;
            stick.y_share = input->shares[button];
            stick.y_first = stick.x == 0;
        } else {
            stick.x = button == KOMA_LEFT ? -1 : 1;
            stick.x_share = input->shares[button];
        }
    }
    return stick;
}
