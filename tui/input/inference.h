/*
 * Works out which buttons are held, where the terminal reports no releases.
 *
 * An event by itself is a tap: a press of a fixed number of ticks. Repeats make a hold, which
 * silence ends. Any other key ends the repeats for good, so a hold is then carried for as long as
 * that key goes on: this is how a player moves and shoots at once.
 */
#ifndef KOMA_INPUT_INFERENCE_H
#define KOMA_INPUT_INFERENCE_H

#include "tui/input/cadence.h"
#include "tui/input/keymap.h"

/* What a press of `action` would do now. */
enum stage {
    STAGE_WORLD,
    STAGE_TYPING,  /* hurry a page */
    STAGE_WAITING, /* turn a page, or leave the title */
};

/* What the game tells the keyboard before each tick. */
struct situation {
    enum stage stage;
    uint32_t tap_ticks; /* how long a tap holds a direction */
    bool sticky;        /* a direction goes on until another, or the stop key */
};

struct hold {
    uint8_t buttons;     /* 0 once it is over */
    uint32_t ticks_left; /* it lasts until both have run out */
    int64_t until_ms;
    bool repeated;
};

/* Zeroed, it is ready. */
struct inference {
    struct situation situation;
    struct hold direction, action;
    uint8_t tapped; /* buttons to press afresh, even if they are down; the caller clears it */

    /* A window has been open since `action` was last pressed, so pressing it again by mistake
     * would turn a page or reopen the talk. An event that may be a first repeat is then in doubt
     * until a second repeat follows, or does not. */
    bool wary;
    int64_t doubt_until_ms; /* or 0 */
};

/* `cadence` has just heard the key. */
void inference_key(struct inference *inference, enum verb verb, const struct cadence *cadence);

/* Call it before each tick. */
void inference_tick(struct inference *inference, struct situation situation, int64_t now_ms);

void inference_let_go(struct inference *inference);

static inline uint8_t inference_buttons(const struct inference *inference)
{
    return inference->direction.buttons | inference->action.buttons;
}

#endif
