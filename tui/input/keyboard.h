/*
 * Turns keys into the game's input: exactly where the terminal reports releases, and by inference
 * elsewhere. Pure: the caller brings the time.
 *
 * Give each key to keyboard_hear. Before each tick, call keyboard_begin_tick, give what
 * keyboard_next_key returns to a menu or to keyboard_key, and call keyboard_end_tick. After any
 * call, take the input that it made with keyboard_next_input.
 */
#ifndef KOMA_INPUT_KEYBOARD_H
#define KOMA_INPUT_KEYBOARD_H

#include "tui/input/inference.h"
#include "tui/input/own_holds.h"

enum {
    KEYS_DOWN_MAX = 16,
    KEYBOARD_QUEUE_MAX = 96,
};

struct key_down {
    uint32_t place;
    uint32_t buttons;
};

/* Zeroed, it is ready. */
struct keyboard {
    struct key_down down[KEYS_DOWN_MAX]; /* the keys whose releases will be reported */
    uint32_t down_count;
    struct cadence cadence;
    struct typeahead typeahead;
    bool may_take_tap; /* each has a tick to itself, or two of one key would count as one */
    struct inference inference;
    struct own_holds own;
    bool strafing;    /* the strafe key holds `action` until it is pressed again */
    uint32_t clicked; /* buttons that the mouse holds */

    /* As the game has been told. */
    uint32_t buttons;
    uint8_t strengths[KOMA_POINTER];

    koma_input queue[KEYBOARD_QUEUE_MAX];
    uint32_t queued, taken;
};

/* Every key comes here first, a menu's too. Returns what its timing says of it. */
enum beat keyboard_hear(struct keyboard *keyboard, struct key key, enum key_role role,
                        int64_t now_ms);

void keyboard_begin_tick(struct keyboard *keyboard, struct situation situation);

/* The next key whose turn has come, with a repeat marked as one. Between ticks, only an exact key
 * has its turn: the others wait to see what arrives with them. */
bool keyboard_next_key(struct keyboard *keyboard, int64_t now_ms, struct keystroke *keystroke);

/* Takes a key that is meant for the game. */
void keyboard_key(struct keyboard *keyboard, const struct keystroke *keystroke, int64_t now_ms);

void keyboard_end_tick(struct keyboard *keyboard, int64_t now_ms);

/* Holds a set of buttons for the mouse, in place of the last. */
void keyboard_click(struct keyboard *keyboard, uint32_t buttons);

/* Ends what no key is known to hold: taps, made or waiting, sticky keys and inferred holds. */
void keyboard_stop(struct keyboard *keyboard);

/* Releases every button. Keys that wait for their turn still get it. */
void keyboard_let_go(struct keyboard *keyboard);

/* Releases the game's own buttons alone. */
void keyboard_let_go_of_own(struct keyboard *keyboard);

/* Forgets the keys that wait, whose releases may never come. */
void keyboard_forget_keys(struct keyboard *keyboard);

bool keyboard_next_input(struct keyboard *keyboard, koma_input *input);

#endif
