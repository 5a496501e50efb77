#include "tui/play/learning.h"

#include <stdio.h>

#include "core/base/fixed.h"

enum {
    DELAY_CHANGE_MIN_MS = 20, /* less is jitter, and not worth a write */
    SLOW_STARTS_BEFORE_TIP = 3,
    NOTICEABLE_DELAY_MS = 300,
};

void learning_recall(struct session *session)
{
    session->habits = habits_read(game_save_dir(session->game));
    session->calm = session->display.caps.calm || session->habits.calm;
    const int32_t delay_ms = session->habits.repeat_delay_ms;
    if (delay_ms >= REPEAT_DELAY_MIN_MS && delay_ms <= REPEAT_DELAY_MAX_MS)
        session->keyboard.cadence.remembered_delay_ms = delay_ms;
}

/* With inertia a slow start is hardly felt, and a key that sticks is a hazard. */
static bool sticky_keys_would_help(const struct session *session, const struct keyboard *keyboard)
{
    const struct inference *inference = &keyboard->inference;
    const struct situation *situation = &inference->situation;
    return inference->slow_starts >= SLOW_STARTS_BEFORE_TIP && !session->display.facts.releases &&
           situation->stage == STAGE_WORLD && !situation->sticky &&
           (situation->model == KOMA_WALK || situation->model == KOMA_GRID) &&
           cadence_first_repeat_ms(&keyboard->cadence) >= NOTICEABLE_DELAY_MS;
}

bool learning_has_tip(const struct session *session, const struct keyboard *keyboard)
{
    return !session->habits.knows_sticky_keys && sticky_keys_would_help(session, keyboard) &&
           keymap_key(&session->keymap, ROLE_STICKY, 0) &&
           keymap_key(&session->keymap, ROLE_STOP, 0);
}

/* False if another notice is on show. */
static bool mention_sticky_keys(struct session *session)
{
    const uint32_t sticky = keymap_key(&session->keymap, ROLE_STICKY, 0);
    const uint32_t stop = keymap_key(&session->keymap, ROLE_STOP, 0);
    if (session->now_ms < session->notice_until_ms)
        return false;
    char sticky_name[KEY_NAME_BYTES];
    char stop_name[KEY_NAME_BYTES];
    char tip[NOTICE_BYTES];
    snprintf(tip, sizeof tip, "Slow to start? Press %s for sticky keys: a tap goes on until %s.",
             key_spell(sticky, sticky_name), key_spell(stop, stop_name));
    session_notify(session, tip);
    return true;
}

void learning_tick(struct session *session)
{
    struct habits habits = session->habits;
    const int32_t delay_ms = cadence_known_delay_ms(&session->keyboard.cadence);
    if (delay_ms && abs32(delay_ms - habits.repeat_delay_ms) >= DELAY_CHANGE_MIN_MS)
        habits.repeat_delay_ms = (uint16_t)delay_ms;
    if (!habits.knows_sticky_keys)
        habits.knows_sticky_keys =
            session->stickiness != STICKY_AS_THE_SCENE_ASKS ||
            (learning_has_tip(session, &session->keyboard) && mention_sticky_keys(session));

    if (habits.repeat_delay_ms != session->habits.repeat_delay_ms ||
        habits.knows_sticky_keys != session->habits.knows_sticky_keys)
        habits_write(game_save_dir(session->game), habits);
    session->habits = habits;
}
