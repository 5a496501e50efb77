#include "tui/input/keyboard.h"

static void queue_each(struct keyboard *keyboard, koma_input_kind kind, uint8_t buttons)
{
    for (koma_button button = KOMA_LEFT; button < KOMA_POINTER; button++)
        if (buttons & 1U << button && keyboard->queued < KEYBOARD_QUEUE_MAX)
            keyboard->queue[keyboard->queued++] = (koma_input){.kind = kind, .button = button};
}

/* Tells the game what has changed. */
static void settle(struct keyboard *keyboard)
{
    uint8_t held = inference_buttons(&keyboard->inference) | keyboard->clicked;
    for (uint32_t i = 0; i < keyboard->down_count; i++)
        held |= keyboard->down[i].buttons;
    if (keyboard->strafing)
        held |= verb_buttons(VERB_ACTION);

    const uint8_t tapped = keyboard->inference.tapped;
    const uint8_t staying = (uint8_t)(keyboard->buttons & held & ~tapped);
    queue_each(keyboard, KOMA_INPUT_RELEASE, (uint8_t)(keyboard->buttons & ~staying));
    queue_each(keyboard, KOMA_INPUT_PRESS, (uint8_t)((held | tapped) & ~staying));
    queue_each(keyboard, KOMA_INPUT_RELEASE, (uint8_t)(tapped & ~held));
    keyboard->inference.tapped = 0;
    keyboard->buttons = held;
}

struct key keyboard_hear(struct keyboard *keyboard, struct key key, int64_t now_ms)
{
    if (!key.exact && cadence_hear(&keyboard->cadence, key.code, now_ms))
        key.stroke = STROKE_REPEAT;
    return key;
}

static void lift(struct keyboard *keyboard, uint32_t place)
{
    for (uint32_t i = 0; i < keyboard->down_count; i++)
        if (keyboard->down[i].place == place)
            keyboard->down[i] = keyboard->down[--keyboard->down_count];
}

static void take_exact(struct keyboard *keyboard, struct key key, enum verb verb)
{
    /* The release that first shows the terminal's skill is of a key that was being guessed at. */
    inference_let_go(&keyboard->inference);
    lift(keyboard, key.place);
    if (key.stroke == STROKE_PRESS)
        settle(keyboard); /* if it was down, its release was lost */

    /* A direction that is still held after a pause or a change of window goes on at its next
     * repeat. Any other button would act a second time. */
    const bool was_down = keyboard->buttons & verb_buttons(verb);
    const bool holds = key.stroke == STROKE_PRESS
                           ? key_is_typed(key)
                           : key.stroke == STROKE_REPEAT && (was_down || verb_is_direction(verb));
    if (holds && verb_buttons(verb) && keyboard->down_count < KEYS_DOWN_MAX)
        keyboard->down[keyboard->down_count++] = (struct key_down){key.place, verb_buttons(verb)};
}

void keyboard_key(struct keyboard *keyboard, struct key key, enum verb verb)
{
    if (key.stroke == STROKE_PRESS && key_is_typed(key)) {
        if (verb == VERB_STRAFE || verb == VERB_ACTION || verb == VERB_STOP)
            keyboard->strafing = verb == VERB_STRAFE && !keyboard->strafing;
        settle(keyboard);
    }
    if (key.exact)
        take_exact(keyboard, key, verb);
    else if (key_is_typed(key))
        inference_key(&keyboard->inference, verb, &keyboard->cadence);
    settle(keyboard);
}

void keyboard_click(struct keyboard *keyboard, uint8_t buttons)
{
    keyboard->clicked = buttons;
    settle(keyboard);
}

void keyboard_tick(struct keyboard *keyboard, struct situation situation, int64_t now_ms)
{
    keyboard->strafing &= situation.stage == STAGE_WORLD;
    inference_tick(&keyboard->inference, situation, now_ms);
    settle(keyboard);
}

void keyboard_stop(struct keyboard *keyboard)
{
    inference_let_go(&keyboard->inference);
    settle(keyboard);
}

void keyboard_let_go(struct keyboard *keyboard)
{
    keyboard->down_count = 0;
    keyboard->strafing = false;
    keyboard->clicked = 0;
    keyboard_stop(keyboard);
}

bool keyboard_next(struct keyboard *keyboard, koma_input *input)
{
    if (keyboard->taken == keyboard->queued) {
        keyboard->taken = keyboard->queued = 0;
        return false;
    }
    *input = keyboard->queue[keyboard->taken++];
    return true;
}
