#include "tui/input/own_holds.h"

void own_holds_key(struct own_holds *holds, const struct keystroke *keystroke,
                   const struct cadence *cadence, int64_t now_ms)
{
    const uint32_t button = role_own_buttons(keystroke->role);
    if (keystroke->beat == BEAT_REPEAT) {
        holds->firm |= button & holds->last;
        holds->firm_until_ms = now_ms + cadence_release_ms(cadence);
        return;
    }
    holds->firm &= keystroke->role == ROLE_STOP ? 0 : ~button;
    holds->firm_until_ms = now_ms + cadence_first_repeat_limit_ms(cadence);
    holds->last = button;
    if (button) {
        holds->tapped |= button;
        holds->brief = button;
        /* One that may be the first repeat lingers, so that the next is no further press. */
        holds->brief_until_ms = now_ms + (keystroke->beat == BEAT_UNSURE ? RELEASE_MIN_MS : 0);
        holds->has_had_tick = false;
    }
}

void own_holds_tick(struct own_holds *holds, int64_t now_ms)
{
    if (holds->has_had_tick && now_ms >= holds->brief_until_ms)
        holds->brief = 0;
    if (now_ms >= holds->firm_until_ms)
        holds->firm = 0;
    holds->has_had_tick = true;
}
