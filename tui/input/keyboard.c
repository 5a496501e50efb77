#include "tui/input/keyboard.h"

/* ---- What the game is told ---- */

static void queue(struct keyboard *keyboard, koma_input input)
{
    if (keyboard->queued < KEYBOARD_QUEUE_MAX)
        keyboard->queue[keyboard->queued++] = input;
}

static void queue_each(struct keyboard *keyboard, koma_input_kind kind, uint32_t buttons)
{
    for (koma_button button = KOMA_LEFT; buttons >> button; button++) {
        if (buttons & 1U << button) {
            queue(keyboard, (koma_input){.kind = kind, .button = button});
            if (button < KOMA_POINTER)
                keyboard->strengths[button] = STRENGTH_FULL;
        }
    }
}

static void send_changes(struct keyboard *keyboard)
{
    uint32_t known = keyboard->clicked | (keyboard->strafing ? role_buttons(ROLE_ACTION) : 0);
    for (uint32_t i = 0; i < keyboard->down_count; i++)
        known |= keyboard->down[i].buttons;
    uint8_t strengths[KOMA_POINTER];
    uint32_t held = known | keyboard->own.brief | keyboard->own.firm;
    for (koma_button button = KOMA_LEFT; button < KOMA_POINTER; button++) {
        strengths[button] =
            known & 1U << button ? STRENGTH_FULL : inference_strength(&keyboard->inference, button);
        held |= (uint32_t)(strengths[button] > 0) << button;
    }

    const uint32_t tapped = keyboard->inference.tapped | keyboard->own.tapped;
    const uint32_t staying = keyboard->buttons & held & ~tapped;
    queue_each(keyboard, KOMA_INPUT_RELEASE, keyboard->buttons & ~staying);
    queue_each(keyboard, KOMA_INPUT_PRESS, (held | tapped) & ~staying);
    queue_each(keyboard, KOMA_INPUT_RELEASE, tapped & ~held);
    for (koma_button button = KOMA_LEFT; button < KOMA_POINTER; button++) {
        if (strengths[button] > 0 && strengths[button] != keyboard->strengths[button])
            queue(keyboard, (koma_input){.kind = KOMA_INPUT_STRENGTH,
                                         .button = button,
                                         .x = strengths[button]});
        keyboard->strengths[button] = strengths[button];
    }
    keyboard->inference.tapped = 0;
    keyboard->own.tapped = 0;
    keyboard->buttons = held;
}

bool keyboard_next_input(struct keyboard *keyboard, koma_input *input)
{
    if (keyboard->taken == keyboard->queued) {
        keyboard->taken = keyboard->queued = 0;
        return false;
    }
    *input = keyboard->queue[keyboard->taken++];
    return true;
}

/* ---- Whose turn it is ---- */

enum beat keyboard_hear(struct keyboard *keyboard, struct key key, enum key_role role,
                        int64_t now_ms)
{
    struct cadence *cadence = &keyboard->cadence;
    enum beat beat = key.stroke == STROKE_REPEAT ? BEAT_REPEAT : BEAT_PRESS;
    if (key.exact)
        cadence_hear_exact(cadence, key.code, key.stroke != STROKE_RELEASE, now_ms);
    else
        beat = cadence_hear(cadence, key.code, now_ms);

    if ((role == ROLE_STOP || role == ROLE_PAUSE) && !cadence->batched)
        typeahead_drop_taps(&keyboard->typeahead);
    typeahead_add(&keyboard->typeahead, (struct keystroke){key, role, beat, cadence->batched,
                                                           cadence->again && !key.exact, now_ms});
    return beat;
}

/* Moving or firing cannot wait to be sure. Anything else would be done twice by a held key. */
static bool acts_when_unsure(const struct inference *inference, enum key_role role)
{
    return inference->situation.stage == STAGE_WORLD &&
           (role_is_direction(role) || role >= ROLE_BUTTON ||
            (role == ROLE_ACTION && !inference->action_was_for_window));
}

/* An unsure event was a tap if another key follows it, or silence. */
static bool proves_a_tap(const struct keyboard *keyboard, int64_t now_ms)
{
    const struct cadence *cadence = &keyboard->cadence;
    const int32_t wait_ms = cadence->gaps.count > 0 ? cadence_release_ms(cadence) : RELEASE_MIN_MS;
    return keyboard->typeahead.count > 1 || now_ms >= keyboard->typeahead.at[0].at_ms + wait_ms;
}

bool keyboard_next_key(struct keyboard *keyboard, int64_t now_ms, struct keystroke *keystroke)
{
    struct keystroke *first = &keyboard->typeahead.at[0];
    if (keyboard->typeahead.count == 0)
        return false;
    if (!first->key.exact) {
        if (!keyboard->may_take_tap || inference_make_way(&keyboard->inference, first))
            return false;
        if (first->beat == BEAT_UNSURE && !acts_when_unsure(&keyboard->inference, first->role)) {
            if (!proves_a_tap(keyboard, now_ms))
                return false;
            first->beat = BEAT_PRESS;
        }
        if (first->beat == BEAT_REPEAT)
            first->key.stroke = STROKE_REPEAT;
        else
            keyboard->may_take_tap = false;
    }
    *keystroke = typeahead_take(&keyboard->typeahead);
    return true;
}

void keyboard_begin_tick(struct keyboard *keyboard, struct situation situation)
{
    keyboard->strafing &= situation.stage == STAGE_WORLD;
    keyboard->may_take_tap = true;
    inference_observe(&keyboard->inference, situation);
}

void keyboard_end_tick(struct keyboard *keyboard, int64_t now_ms)
{
    keyboard->may_take_tap = false;
    inference_tick(&keyboard->inference, now_ms);
    own_holds_tick(&keyboard->own, now_ms);
    send_changes(keyboard);
}

/* ---- Keys for the game ---- */

static void lift(struct keyboard *keyboard, uint32_t place)
{
    for (uint32_t i = 0; i < keyboard->down_count; i++)
        if (keyboard->down[i].place == place)
            keyboard->down[i] = keyboard->down[--keyboard->down_count];
}

static void take_exact(struct keyboard *keyboard, struct key key, enum key_role role)
{
    /* A key that went down before the terminal reported releases needs no more guessing. */
    const uint32_t buttons = role_buttons(role) | role_own_buttons(role);
    const bool was_down = keyboard->buttons & buttons;
    inference_release(&keyboard->inference, role == ROLE_STOP ? UINT8_MAX : role_buttons(role));
    keyboard->own.firm &= ~buttons;
    lift(keyboard, key.place);
    if (key.stroke == STROKE_PRESS)
        send_changes(keyboard); /* if it was down, its release was lost */

    /* A direction that is still held after a pause or a change of window goes on at its next
     * repeat. Any other button would act a second time. */
    const bool resumes =
        role_is_direction(role) && keyboard->inference.situation.stage == STAGE_WORLD;
    const bool holds = key.stroke == STROKE_PRESS
                           ? key_is_typed(key)
                           : key.stroke == STROKE_REPEAT && (was_down || resumes);
    if (holds && buttons && keyboard->down_count < KEYS_DOWN_MAX)
        keyboard->down[keyboard->down_count++] = (struct key_down){key.place, buttons};
}

void keyboard_key(struct keyboard *keyboard, const struct keystroke *keystroke, int64_t now_ms)
{
    const struct key key = keystroke->key;
    const enum key_role role = keystroke->role;
    if (key.stroke == STROKE_PRESS && key_is_typed(key)) {
        if (role == ROLE_STRAFE || role == ROLE_ACTION || role == ROLE_STOP)
            keyboard->strafing = role == ROLE_STRAFE && !keyboard->strafing;
        send_changes(keyboard);
    }
    if (key.exact) {
        take_exact(keyboard, key, role);
    } else if (key_is_typed(key)) {
        inference_key(&keyboard->inference, keystroke, &keyboard->cadence, now_ms);
        own_holds_key(&keyboard->own, keystroke, &keyboard->cadence, now_ms);
    }
    send_changes(keyboard);
}

void keyboard_click(struct keyboard *keyboard, uint32_t buttons)
{
    keyboard->clicked = buttons;
    send_changes(keyboard);
}

void keyboard_stop(struct keyboard *keyboard)
{
    typeahead_drop_taps(&keyboard->typeahead);
    inference_let_go(&keyboard->inference);
    keyboard->own = (struct own_holds){0};
    send_changes(keyboard);
}

void keyboard_let_go(struct keyboard *keyboard)
{
    keyboard->down_count = 0;
    keyboard->strafing = false;
    keyboard->clicked = 0;
    inference_let_go(&keyboard->inference);
    keyboard->own = (struct own_holds){0};
    send_changes(keyboard);
}

void keyboard_let_go_of_own(struct keyboard *keyboard)
{
    const uint32_t built_in = KOMA_BUTTON_BIT(KOMA_OWN_BUTTON) - 1;
    for (uint32_t i = 0; i < keyboard->down_count; i++)
        keyboard->down[i].buttons &= built_in;
    keyboard->clicked &= built_in;
    keyboard->own = (struct own_holds){0};
    send_changes(keyboard);
}

void keyboard_forget_keys(struct keyboard *keyboard)
{
    keyboard->typeahead.count = 0;
}
