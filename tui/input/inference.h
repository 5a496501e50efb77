/*
 * Works out which buttons are held, where the terminal reports no releases.
 *
 * An event by itself is a tap. Repeats make a hold, which silence ends. Any other key ends the
 * repeats for good, so a hold is then carried for as long as that key goes on: this is how a player
 * moves and shoots, or thrusts and turns, at once.
 *
 * In a side view a jump ends the repeats of the run in the same way. So the run is carried until
 * the landing, and the jump's own button until the top, which makes each tap a full jump.
 */
#ifndef KOMA_INPUT_INFERENCE_H
#define KOMA_INPUT_INFERENCE_H

#include "tui/input/hold.h"
#include "tui/input/situation.h"
#include "tui/input/typeahead.h"

/* Zeroed, it is ready. */
struct inference {
    struct situation situation;
    struct hold direction, action;
    struct hold thrust;     /* a ship's `up`, while `direction` turns it */
    struct hold jump;       /* `up` in a side view, while `direction` runs */
    struct hold landed_run; /* a run that a landing has stopped, and a quick jump takes up again */
    bool was_airborne;
    uint8_t tapped;   /* buttons to press afresh, even if they are down; the caller clears it */
    bool step_tapped; /* a tap's step on a grid is under way */

    /* An unsure event moves the player at once. If no repeat follows, it was a tap and is owed a
     * press of its own. */
    uint8_t owed_buttons;
    int64_t owed_at_ms;

    /* A window or menu has been open since `action` was last pressed, so a first repeat that was
     * taken for a press would turn a page or reopen the talk. */
    bool action_was_for_window;

    uint32_t slow_starts; /* holds that had to wait for their first repeat */
};

/* Call it before the keys of each tick. */
void inference_observe(struct inference *inference, struct situation situation);

/* Whether a keystroke would cut short the tap before it, which is then hurried along. */
bool inference_make_way(struct inference *inference, const struct keystroke *keystroke);

void inference_key(struct inference *inference, const struct keystroke *keystroke,
                   const struct cadence *cadence, int64_t now_ms);

/* Call it after the keys of each tick. */
void inference_tick(struct inference *inference, int64_t now_ms);

/* Ends the holds of any of these buttons. */
void inference_release(struct inference *inference, uint8_t buttons);
void inference_let_go(struct inference *inference);

/* The strength at which a button is held, or 0. */
uint8_t inference_strength(const struct inference *inference, koma_button button);

#endif
