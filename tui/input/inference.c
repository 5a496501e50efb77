#include "tui/input/inference.h"

#include "core/base/array.h"
#include "core/base/fixed.h"

enum {
    SIDEWAYS = 1 << KOMA_LEFT | 1 << KOMA_RIGHT,
    UPWARD = 1 << KOMA_UP,
    /* Where there is inertia, a tap is worth this many ticks at full strength. Thrust is weak. */
    INERTIA_TAP_TICKS = 8,
    THRUST_TAP_TICKS = 16,
    /* Longer than the game keeps a press that comes just before a landing. */
    JUMP_HOLD_MS = 150,
    RUN_RESUME_MS = 300,
};

static bool turns_a_ship(const struct situation *situation, uint8_t buttons)
{
    return situation->model == KOMA_THRUST && buttons & SIDEWAYS;
}

static bool is_side_view(const struct situation *situation)
{
    return situation->model == KOMA_PLATFORM && situation->stage == STAGE_WORLD;
}

/* A ship that went on turning would only spin. */
static bool sticks(const struct situation *situation, uint8_t buttons)
{
    return situation->sticky && situation->stage == STAGE_WORLD &&
           !turns_a_ship(situation, buttons);
}

/* How much of a tap's travel a tick at full strength uses. Nothing is known of how fast a game's
 * own model goes, so its taps are counted in ticks, as with inertia. */
static koma_fixed speed_of(const struct situation *situation, uint8_t buttons)
{
    if (situation->model == KOMA_WALK || situation->model == KOMA_PLATFORM)
        return situation->speed;
    const bool thrusts = situation->model == KOMA_THRUST && !(buttons & SIDEWAYS);
    return TAP_TRAVEL / (thrusts ? THRUST_TAP_TICKS : INERTIA_TAP_TICKS);
}

/* Until when the key of this event may be down with no further sign. */
static int64_t silence_end_ms(enum beat beat, const struct cadence *cadence, int64_t now_ms)
{
    return now_ms + (beat == BEAT_REPEAT ? cadence_release_ms(cadence)
                                         : cadence_first_repeat_limit_ms(cadence));
}

/* ---- Directions ---- */

static void pay_owed_press(struct inference *inference)
{
    inference->tapped |= inference->owed_buttons;
    inference->owed_buttons = 0;
}

/* A plain left or right keeps a ship's thrust going. Any other direction takes over from it. */
static void hand_over_thrust(struct inference *inference, uint8_t buttons, int64_t until_ms)
{
    if (inference->situation.model != KOMA_THRUST)
        return;
    if (buttons & ~SIDEWAYS) {
        if (inference->thrust.buttons)
            inference->direction = hold_start(UPWARD, HOLD_REPEATING, until_ms);
        inference->thrust = (struct hold){0};
    } else if ((inference->direction.buttons | inference->thrust.buttons) & UPWARD) {
        inference->thrust = hold_start(UPWARD, HOLD_ASSUMED, until_ms);
    }
}

/* A tap at full strength. If it is unsure it lingers, so that a repeat is no further press. */
static struct hold brief_hold(uint8_t buttons, enum beat beat, int64_t now_ms)
{
    return hold_start(buttons, HOLD_BRIEF, now_ms + (beat == BEAT_UNSURE ? RELEASE_MIN_MS : 0));
}

/* The hold that a press or an unsure event begins. */
static struct hold begin_move(struct inference *inference, uint8_t buttons, enum beat beat,
                              const struct cadence *cadence, int64_t now_ms)
{
    const struct situation *situation = &inference->situation;
    const struct hold *last = &inference->direction;
    const int64_t until_ms = silence_end_ms(beat, cadence, now_ms);
    if (situation->stage != STAGE_WORLD || sticks(situation, buttons))
        return hold_start(buttons, HOLD_BRIEF, now_ms);
    if (situation->model == KOMA_GRID) {
        inference->step_tapped = true;
        struct hold hold = brief_hold(buttons, beat, now_ms);
        /* A button that was still down when the step ends would start another. */
        hold.ticks_max = max32(KOMA_TILE / max32(situation->speed, 1), 1);
        return hold;
    }

    if (is_side_view(situation)) {
        /* A jump cannot wait for a glide. A press against the run is only a brake, though. */
        const bool leaps =
            situation->airborne && (buttons & SIDEWAYS) &&
            (!(last->buttons & SIDEWAYS) || (hold_is_firm(last) && last->buttons == buttons));
        if (leaps)
            return hold_start(buttons, HOLD_ASSUMED, until_ms);
    } else if (hold_is_firm(last) && !turns_a_ship(situation, buttons)) {
        if (last->kind == HOLD_REPEATING || last->buttons != buttons)
            return hold_start(buttons, HOLD_ASSUMED, until_ms);
        if (beat == BEAT_UNSURE)
            return hold_start(buttons, HOLD_BRIEF, silence_end_ms(BEAT_REPEAT, cadence, now_ms));
    }
    return hold_glide(last, buttons, cadence_first_repeat_ms(cadence), until_ms, now_ms);
}

static void hear_direction(struct inference *inference, uint8_t buttons, enum beat beat,
                           const struct cadence *cadence, int64_t now_ms)
{
    struct hold *hold = &inference->direction;
    const bool was_held = hold->buttons == buttons;
    inference->landed_run = (struct hold){0};
    hand_over_thrust(inference, buttons, silence_end_ms(beat, cadence, now_ms));
    if (beat == BEAT_REPEAT) {
        inference->owed_buttons = 0;
        inference->step_tapped = false;
        /* Among choices it would move the selection a second time. */
        if (inference->situation.stage != STAGE_WORLD)
            return;
        inference->slow_starts +=
            hold->kind == HOLD_GLIDING ||
            (inference->situation.model == KOMA_GRID && hold->kind != HOLD_REPEATING);
        *hold = hold_start(buttons, HOLD_REPEATING, silence_end_ms(beat, cadence, now_ms));
        return;
    }

    /* Two presses of a button within a tick would count as one. */
    if (was_held && beat == BEAT_PRESS)
        inference->owed_at_ms = now_ms + 1;
    else
        pay_owed_press(inference);
    *hold = begin_move(inference, buttons, beat, cadence, now_ms);
    if (was_held && beat == BEAT_UNSURE && !inference->step_tapped) {
        inference->owed_buttons = buttons;
        inference->owed_at_ms = silence_end_ms(BEAT_REPEAT, cadence, now_ms);
    } else {
        inference->tapped |= buttons;
    }
}

/* ---- Jumps ---- */

/* A run that is under way, even one that has yet to repeat, goes on at full speed. */
static void begin_jump(struct inference *inference, struct hold *jump, uint8_t button,
                       int64_t run_until_ms, int64_t now_ms)
{
    struct hold *run = &inference->direction;
    *jump = hold_start(button, HOLD_BRIEF, now_ms + JUMP_HOLD_MS);
    inference->tapped |= button;
    if ((run->buttons & SIDEWAYS) && !inference->situation.sticky)
        *run = hold_start(run->buttons, HOLD_ASSUMED, run_until_ms);
}

/* `up` takes over from no run. A diagonal key runs too. */
static void hear_up_in_side_view(struct inference *inference, uint8_t buttons, enum beat beat,
                                 const struct cadence *cadence, int64_t now_ms)
{
    const int64_t until_ms = silence_end_ms(beat, cadence, now_ms);
    if (buttons & SIDEWAYS)
        hear_direction(inference, buttons & SIDEWAYS, beat, cadence, now_ms);
    if (beat == BEAT_REPEAT)
        inference->jump = hold_start(UPWARD, HOLD_REPEATING, until_ms);
    else
        begin_jump(inference, &inference->jump, UPWARD, until_ms, now_ms);
}

static void prolong(struct hold *hold, int64_t now_ms)
{
    if (hold->buttons && hold->until_ms <= now_ms)
        hold->until_ms = now_ms + 1;
}

static void tick_side_view(struct inference *inference, int64_t now_ms)
{
    const struct situation *situation = &inference->situation;
    struct hold *run = &inference->direction;
    struct hold *landed = &inference->landed_run;
    if (situation->rising) {
        prolong(&inference->jump, now_ms);
        prolong(&inference->action, now_ms);
        if (landed->buttons && now_ms < landed->until_ms)
            *run = *landed;
        *landed = (struct hold){0};
    }
    if (run->kind == HOLD_ASSUMED && situation->airborne) {
        prolong(run, now_ms);
    } else if (run->kind == HOLD_ASSUMED && inference->was_airborne) {
        /* Nothing tells whether its key is still down, and to stop is the safer guess. */
        *landed = hold_start(run->buttons, HOLD_ASSUMED, now_ms + RUN_RESUME_MS);
        *run = (struct hold){0};
    }
}

/* ---- Other keys ---- */

static void hear_action(struct inference *inference, enum beat beat, const struct cadence *cadence,
                        int64_t now_ms)
{
    const uint8_t button = role_buttons(ROLE_ACTION);
    const enum stage stage = inference->situation.stage;
    if (beat != BEAT_REPEAT && is_side_view(&inference->situation)) {
        begin_jump(inference, &inference->action, button, silence_end_ms(beat, cadence, now_ms),
                   now_ms);
        inference->action_was_for_window = false;
    } else if (beat != BEAT_REPEAT) {
        /* It cannot glide: a button that stayed down would strafe, and fire again. */
        inference->action = brief_hold(button, beat, now_ms);
        inference->tapped |= button;
        inference->action_was_for_window = stage != STAGE_WORLD;
    } else if (inference->action.buttons || !inference->action_was_for_window ||
               stage == STAGE_TYPING) {
        /* If the tap that began this hold is over, the game sees another press. */
        inference->action =
            hold_start(button, HOLD_REPEATING, silence_end_ms(beat, cadence, now_ms));
    }
}

static void carry(struct hold *hold, int64_t until_ms)
{
    if (hold_is_firm(hold))
        hold->until_ms = until_ms;
}

void inference_key(struct inference *inference, const struct keystroke *keystroke,
                   const struct cadence *cadence, int64_t now_ms)
{
    const enum key_role role = keystroke->role;
    const int64_t until_ms = silence_end_ms(keystroke->beat, cadence, now_ms);
    if (is_side_view(&inference->situation) && (role_buttons(role) & UPWARD)) {
        hear_up_in_side_view(inference, role_buttons(role), keystroke->beat, cadence, now_ms);
    } else if (role_is_direction(role)) {
        hear_direction(inference, role_buttons(role), keystroke->beat, cadence, now_ms);
    } else {
        carry(&inference->direction, until_ms);
        carry(&inference->thrust, until_ms);
    }

    if (role == ROLE_ACTION)
        hear_action(inference, keystroke->beat, cadence, now_ms);
    else if (!inference->action_was_for_window)
        carry(&inference->action, until_ms);

    if (role == ROLE_DASH && keystroke->beat != BEAT_REPEAT)
        inference->tapped |= role_buttons(role);
    if (role == ROLE_STOP)
        inference_let_go(inference);
}

/* ---- Ticks ---- */

void inference_observe(struct inference *inference, struct situation situation)
{
    const bool in_world = situation.stage == STAGE_WORLD;
    const bool window_opened = !in_world && inference->situation.stage == STAGE_WORLD;
    /* On a grid, a button that is only guessed to be down would take steps that nobody asked for.
     */
    const bool grid_began = situation.model == KOMA_GRID && inference->situation.model != KOMA_GRID;
    if (window_opened || (grid_began && inference->direction.kind != HOLD_REPEATING))
        inference_release(inference, (uint8_t)~role_buttons(ROLE_ACTION));
    if (situation.model != KOMA_THRUST)
        inference->thrust = (struct hold){0};
    inference->situation = situation;
    inference->action_was_for_window |= !in_world;
    inference->step_tapped &= situation.stepping && in_world;
}

bool inference_make_way(struct inference *inference, const struct keystroke *keystroke)
{
    if (keystroke->beat == BEAT_REPEAT)
        return false;
    if (inference->step_tapped)
        return keystroke->batched || role_is_direction(keystroke->role);
    return keystroke->batched && hold_hurry(&inference->direction);
}

static void tick_direction(struct hold *hold, const struct situation *situation, int64_t now_ms)
{
    if (hold->kind != HOLD_GLIDING && sticks(situation, hold->buttons))
        hold->ticks = 1;
    else
        hold_tick(hold, speed_of(situation, hold->buttons), now_ms);
}

void inference_tick(struct inference *inference, int64_t now_ms)
{
    if (now_ms >= inference->owed_at_ms)
        pay_owed_press(inference);
    if (is_side_view(&inference->situation))
        tick_side_view(inference, now_ms);
    inference->was_airborne = inference->situation.airborne;
    hold_tick(&inference->jump, 0, now_ms);
    tick_direction(&inference->direction, &inference->situation, now_ms);
    tick_direction(&inference->thrust, &inference->situation, now_ms);
    hold_tick(&inference->action, 0, now_ms);
}

void inference_release(struct inference *inference, uint8_t buttons)
{
    struct hold *const holds[] = {&inference->direction, &inference->thrust, &inference->action,
                                  &inference->jump, &inference->landed_run};
    for (size_t i = 0; i < LENGTH(holds); i++)
        if (holds[i]->buttons & buttons)
            *holds[i] = (struct hold){0};
    if (inference->owed_buttons & buttons)
        inference->owed_buttons = 0;
}

void inference_let_go(struct inference *inference)
{
    inference_release(inference, UINT8_MAX);
    inference->action_was_for_window = true;
}

uint8_t inference_strength(const struct inference *inference, koma_button button)
{
    const struct hold *const holds[] = {&inference->thrust, &inference->direction,
                                        &inference->action, &inference->jump};
    for (size_t i = 0; i < LENGTH(holds); i++)
        if (holds[i]->buttons & 1U << button)
            return holds[i]->strength;
    return 0;
}
