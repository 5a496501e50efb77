/*
 * Turns keys into presses and releases of the game's buttons: exactly where the terminal reports
 * releases, and by inference elsewhere. Pure: the caller brings the time. After each call, take the
 * input that it made with keyboard_next.
 */
#ifndef KOMA_INPUT_KEYBOARD_H
#define KOMA_INPUT_KEYBOARD_H

#include "tui/input/inference.h"

enum {
    KEYS_DOWN_MAX = 16,
    KEYBOARD_QUEUE_MAX = 32,
};

struct key_down {
    uint32_t place;
    uint8_t buttons;
};

/* Zeroed, it is ready. */
struct keyboard {
    struct key_down down[KEYS_DOWN_MAX]; /* the keys whose releases will be reported */
    uint32_t down_count;
    struct cadence cadence;
    struct inference inference;
    bool strafing;   /* the strafe key holds `action` until it is pressed again */
    uint8_t clicked; /* buttons that the mouse holds */
    uint8_t buttons; /* as the game has been told */

    koma_input queue[KEYBOARD_QUEUE_MAX];
    uint32_t queued, taken;
};

/* Every key comes here first, a menu's too. Returns it, marked as a repeat if it is one. */
struct key keyboard_hear(struct keyboard *keyboard, struct key key, int64_t now_ms);

/* Takes the key that was just heard, if it is meant for the game. */
void keyboard_key(struct keyboard *keyboard, struct key key, enum verb verb);

/* Holds a set of buttons for the mouse, in place of the last. */
void keyboard_click(struct keyboard *keyboard, uint8_t buttons);

/* Call it before each tick. */
void keyboard_tick(struct keyboard *keyboard, struct situation situation, int64_t now_ms);

/* Ends what no key is known to hold: taps, sticky keys and inferred holds. */
void keyboard_stop(struct keyboard *keyboard);
void keyboard_let_go(struct keyboard *keyboard);

bool keyboard_next(struct keyboard *keyboard, koma_input *input);

#endif
