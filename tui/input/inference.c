#include "tui/input/inference.h"

enum {
    DOUBT_MAX_MS = 1100, /* the longest that desktops let a key wait before it repeats */
};

static void carry(struct hold *hold, const struct cadence *cadence)
{
    if (hold->buttons && hold->repeated)
        hold->until_ms =
            cadence->at_ms + (cadence->repeating ? cadence_release_ms(cadence) : FIRST_REPEAT_MS);
}

static void prolong(struct hold *hold, uint8_t buttons, const struct cadence *cadence)
{
    *hold = (struct hold){.buttons = buttons,
                          .ticks_left = 1,
                          .until_ms = cadence->at_ms + cadence_release_ms(cadence),
                          .repeated = true};
}

static void tap_action(struct inference *inference)
{
    inference->action = (struct hold){.buttons = verb_buttons(VERB_ACTION), .ticks_left = 1};
    inference->tapped |= inference->action.buttons;
    inference->wary = inference->situation.stage != STAGE_WORLD;
    inference->doubt_until_ms = 0;
}

static void hear_action(struct inference *inference, const struct cadence *cadence)
{
    if (cadence->repeating) {
        inference->doubt_until_ms = 0;
        /* The tap that began this hold is over, so the game will see another press. */
        if (inference->action.buttons || !inference->wary ||
            inference->situation.stage == STAGE_TYPING)
            prolong(&inference->action, verb_buttons(VERB_ACTION), cadence);
    } else if (inference->wary && cadence->gap_ms <= DOUBT_MAX_MS) {
        inference->doubt_until_ms = cadence->at_ms + REPEAT_GAP_MAX_MS;
    } else {
        tap_action(inference);
    }
}

static void hear_direction(struct inference *inference, enum verb verb,
                           const struct cadence *cadence)
{
    struct hold *hold = &inference->direction;
    const uint8_t buttons = verb_buttons(verb);
    if (cadence->repeating) {
        prolong(hold, buttons, cadence);
        return;
    }
    if (hold->buttons != buttons)
        *hold = (struct hold){.buttons = buttons};

    /* Each tap goes as far, even if the last is not over; and a diagonal as far on each axis. */
    const uint32_t straight = inference->situation.tap_ticks;
    const uint32_t ticks = verb >= VERB_UP_LEFT ? straight + straight / 2 : straight;
    hold->ticks_left = (hold->ticks_left < ticks ? hold->ticks_left : ticks) + ticks;
    if (inference->situation.stage != STAGE_WORLD)
        inference->tapped |= buttons;
}

void inference_key(struct inference *inference, enum verb verb, const struct cadence *cadence)
{
    if (inference->doubt_until_ms && !cadence->repeating)
        tap_action(inference);

    if (verb_is_direction(verb))
        hear_direction(inference, verb, cadence);
    else
        carry(&inference->direction, cadence);

    if (verb == VERB_ACTION)
        hear_action(inference, cadence);
    else if (!inference->wary)
        carry(&inference->action, cadence);

    if (verb == VERB_DASH && !cadence->repeating)
        inference->tapped |= verb_buttons(verb);
    if (verb == VERB_STOP)
        inference_let_go(inference);
}

static void run_down(struct hold *hold, bool sticky, int64_t now_ms)
{
    if (hold->ticks_left > 0)
        hold->ticks_left--;
    else if (!sticky && now_ms >= hold->until_ms)
        *hold = (struct hold){0};
}

void inference_tick(struct inference *inference, struct situation situation, int64_t now_ms)
{
    const bool in_world = situation.stage == STAGE_WORLD;
    if (!in_world && inference->situation.stage == STAGE_WORLD)
        inference->direction = (struct hold){0};
    inference->situation = situation;
    inference->wary |= !in_world;
    if (inference->doubt_until_ms && now_ms > inference->doubt_until_ms)
        tap_action(inference);
    run_down(&inference->direction, situation.sticky && in_world, now_ms);
    run_down(&inference->action, false, now_ms);
}

void inference_let_go(struct inference *inference)
{
    *inference = (struct inference){.situation = inference->situation, .wary = true};
}
