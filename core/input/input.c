#include "core/input/input.h"

#include <assert.h>
#include <string.h>

#include "core/base/keys.h"

enum {
    HORIZONTAL = 1 << KOMA_LEFT | 1 << KOMA_RIGHT,
    VERTICAL = 1 << KOMA_UP | 1 << KOMA_DOWN,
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
        return (uint32_t)event.button <= KOMA_LAST_OWN_BUTTON && is_within(event, -KOMA_VIEW_MAX);
    case KOMA_INPUT_POINT:
        return is_within(event, -KOMA_VIEW_MAX);
    case KOMA_INPUT_VIEW:
        return is_within(event, 1);
    case KOMA_INPUT_CHOOSE:
        return event.choice >= 1 && event.choice <= KOMA_OFFER_MAX;
    case KOMA_INPUT_SCROLL:
        return event.y >= -KOMA_OFFER_MAX && event.y <= KOMA_OFFER_MAX;
    case KOMA_INPUT_TYPE:
        return character_can_be_typed(event.x);
    case KOMA_INPUT_STRENGTH:
        return (uint32_t)event.button < DIRECTION_COUNT && event.x >= 1 && event.x <= FULL_STRENGTH;
    case KOMA_INPUT_RESTART:
    case KOMA_INPUT_SKIP:
    case KOMA_INPUT_ERASE:
        return true;
    }
    return false;
}

static void keep_only(struct press_order *order, uint32_t buttons)
{
    struct press_order kept = {0};
    for (uint8_t i = 0; i < order->count; i++)
        if (buttons & button_bit(order->buttons[i]))
            kept.buttons[kept.count++] = order->buttons[i];
    *order = kept;
}

/* Of the directions in `buttons`, the one that was pressed first on each axis. */
static uint32_t with_priority(const struct press_order *order, uint32_t buttons)
{
    uint32_t first = 0;
    for (uint8_t i = 0; i < order->count; i++) {
        const uint32_t bit = button_bit(order->buttons[i]);
        const uint32_t axis = bit & HORIZONTAL ? HORIZONTAL : VERTICAL;
        if (!(first & axis))
            first |= bit & buttons;
    }
    return first;
}

/* The directions that had priority in the last tick, and have not been pressed anew. */
static uint32_t already_counted(const struct input *input)
{
    return with_priority(&input->order, input->held) & ~input->next.pressed;
}

static void set_down(struct input *input, koma_button button, bool down)
{
    const uint32_t bit = button_bit(button);
    if (down == ((input->next.down & bit) != 0))
        return;
    input->next.down ^= bit;
    if (down && (bit & DIRECTION_BUTTONS)) {
        struct press_order *order = &input->next.order;
        keep_only(order, ~bit);
        order->buttons[order->count++] = (uint8_t)button;
    }
}

static void take(struct input *input, struct key_event event)
{
    if (event.down)
        input->next.pressed |= button_bit(event.button) & ~input->next.down;
    set_down(input, event.button, event.down);
}

static void renew_strength(struct input *input, koma_button button)
{
    if (button_bit(button) & DIRECTION_BUTTONS)
        input->next.strengths[button] = FULL_STRENGTH;
}

void input_add(struct input *input, koma_input event)
{
    assert(input_is_valid(event));
    switch (event.kind) {
    case KOMA_INPUT_PRESS:
        if (event.button == KOMA_POINTER)
            input->next.pointer = (koma_vec){event.x, event.y};
        renew_strength(input, event.button);
        take(input, (struct key_event){(uint8_t)event.button, true});
        break;
    case KOMA_INPUT_RELEASE:
        set_down(input, event.button, false);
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
    case KOMA_INPUT_STRENGTH:
        input->next.strengths[event.button] = (uint8_t)event.x;
        break;
    case KOMA_INPUT_SKIP:
        input->next.skip = true;
        break;
    case KOMA_INPUT_VIEW:
    case KOMA_INPUT_SCROLL:
    case KOMA_INPUT_TYPE:
    case KOMA_INPUT_ERASE:
        break;
    }
}

/* ---- The backlog ---- */

uint32_t input_down(const struct input *input)
{
    const uint32_t pointer = input->next.down & button_bit(KOMA_POINTER);
    return input->backlog.count > 0 ? input->backlog.down | pointer : input->next.down;
}

/* Whether taking an event now would hide a press that has had no tick. */
static bool must_wait(const struct input *input, struct key_event event)
{
    const uint32_t bit = button_bit(event.button);
    if (event.down)
        return input->next.pressed & bit & ~input->next.down;
    /* `dash` only toggles, so what follows it need not wait. */
    if (!(bit & DIRECTION_BUTTONS))
        return event.button != KOMA_DASH && (input->next.pressed & bit);
    return with_priority(&input->next.order, input->next.down) & bit & ~already_counted(input);
}

/* Brings buttons to how the backlog would leave them, with no press. */
static void catch_up(struct input *input, uint32_t buttons)
{
    for (koma_button button = KOMA_LEFT; button <= KOMA_LAST_OWN_BUTTON; button++)
        if (button != KOMA_POINTER && buttons & button_bit(button))
            set_down(input, button, input->backlog.down & button_bit(button));
}

static void take_backlog(struct input *input)
{
    struct backlog *backlog = &input->backlog;
    uint8_t taken = 0;
    while (taken < backlog->count && !must_wait(input, backlog->at[taken]))
        take(input, backlog->at[taken++]);
    backlog->count -= taken;
    memmove(backlog->at, backlog->at + taken, backlog->count * sizeof *backlog->at);
    if (backlog->count == 0) {
        /* Events for which there was no room must not leave a button stuck. */
        catch_up(input, UINT32_MAX);
        *backlog = (struct backlog){0};
    }
}

void input_drop_backlog(struct input *input)
{
    struct backlog *backlog = &input->backlog;
    if (backlog->count == 0)
        return;
    struct backlog dashes = {0};
    for (uint8_t i = 0; i < backlog->count; i++)
        if (backlog->at[i].button == KOMA_DASH)
            dashes.at[dashes.count++] = backlog->at[i];
    catch_up(input, dashes.count > 0 ? ~button_bit(KOMA_DASH) : UINT32_MAX);
    dashes.down = dashes.count > 0 ? backlog->down : 0;
    *backlog = dashes;
}

static void add_key(struct input *input, struct key_event event)
{
    struct backlog *backlog = &input->backlog;
    const uint32_t bit = button_bit(event.button);
    const uint32_t down = input_down(input) & ~button_bit(KOMA_POINTER);
    if (event.down)
        renew_strength(input, event.button);
    if (event.down == ((down & bit) != 0))
        return;
    if (backlog->count == 0 && !must_wait(input, event)) {
        take(input, event);
        return;
    }
    backlog->down = down ^ bit;
    if (backlog->count < BACKLOG_MAX)
        backlog->at[backlog->count++] = event;
}

void input_add_in_turn(struct input *input, koma_input event)
{
    assert(input_is_valid(event));
    const bool press = event.kind == KOMA_INPUT_PRESS;
    if ((press || event.kind == KOMA_INPUT_RELEASE) && event.button != KOMA_POINTER) {
        add_key(input, (struct key_event){(uint8_t)event.button, press});
        return;
    }
    /* An earlier direction would cancel the click, if it came a tick later. */
    if (press)
        input_drop_backlog(input);
    input_add(input, event);
}

/* ---- After an edit of the map ---- */

static uint32_t renumbered(uint32_t buttons, const uint32_t *own, uint32_t count)
{
    uint32_t result = buttons & (button_bit(KOMA_OWN_BUTTON) - 1);
    for (uint32_t i = 0; i < count; i++)
        if (buttons >> KOMA_OWN_BUTTON >> i & 1 && own[i] != NONE)
            result |= button_bit(KOMA_OWN_BUTTON) << own[i];
    return result;
}

void input_renumber(struct input *input, const uint32_t *own, uint32_t count)
{
    struct backlog *backlog = &input->backlog;
    uint32_t *const sets[] = {&input->held,      &input->pressed,      &input->released,
                              &input->next.down, &input->next.pressed, &input->heard,
                              &backlog->down};
    for (size_t i = 0; i < LENGTH(sets); i++)
        *sets[i] = renumbered(*sets[i], own, count);
    const struct backlog old = *backlog;
    *backlog = (struct backlog){0};
    for (uint8_t i = 0; i < old.count; i++) {
        const uint32_t bit = renumbered(button_bit(old.at[i].button), own, count);
        if (bit && bit != button_bit(KOMA_POINTER))
            backlog->at[backlog->count++] =
                (struct key_event){(uint8_t)__builtin_ctz(bit), old.at[i].down};
    }
    backlog->down = backlog->count > 0 ? old.down : 0;
}

/* ---- The snapshot ---- */

static void take_directions(struct input *input, uint32_t held)
{
    const uint32_t counted = already_counted(input);
    keep_only(&input->next.order, held);
    input->order = input->next.order;
    input->began = with_priority(&input->order, held) & ~counted;
}

void input_begin_tick(struct input *input)
{
    if (input->backlog.count > 0)
        take_backlog(input);
    const uint32_t held = input->next.down | input->next.pressed;
    input->began = 0;
    if (((held ^ input->held) | input->next.pressed) & DIRECTION_BUTTONS)
        take_directions(input, held);
    /* A button that was held and is pressed again must have been released in between. */
    input->released = input->held & (~input->next.down | input->next.pressed);
    input->pressed = input->next.pressed;
    input->held = held;
    memcpy(input->strengths, input->next.strengths, sizeof input->strengths);
    input->pointer = input->next.pointer;
    input->choice = input->next.choice;
    input->restart = input->next.restart;
    input->skip = input->next.skip;

    input->next.pressed = 0;
    input->next.choice = 0;
    input->next.restart = input->next.skip = false;
}

struct stick input_stick(const struct input *input, uint32_t buttons)
{
    struct stick stick = {0};
    const uint32_t counting = with_priority(&input->order, input->held) & buttons;
    for (uint8_t i = 0; i < input->order.count; i++) {
        const koma_button button = input->order.buttons[i];
        if (!(counting & button_bit(button)))
            continue;
        if (button_bit(button) & VERTICAL) {
            stick.y = button == KOMA_UP ? -1 : 1;
            stick.y_strength = input->strengths[button];
            stick.y_first = stick.x == 0;
        } else {
            stick.x = button == KOMA_LEFT ? -1 : 1;
            stick.x_strength = input->strengths[button];
        }
    }
    return stick;
}
