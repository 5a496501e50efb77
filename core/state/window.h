/* A player's message window, as data. core/message moves it on, and scripts put pages up in it. */
#ifndef KOMA_STATE_WINDOW_H
#define KOMA_STATE_WINDOW_H

#include "core/koma.h"
#include "core/map/letter.h"

enum {
    WINDOW_FADE_TICKS = 16
};

/* The hash uses these numbers. */
enum window_phase {
    WINDOW_CLOSED,
    WINDOW_TYPING, /* once it has faded in */
    WINDOW_WAITING,
    WINDOW_CLOSING,
    WINDOW_ANSWERED, /* only within a tick, until the next page comes up or it starts to close */
};

struct choice {
    struct span letters;
    uint32_t option; /* the statement that offered it */
};

struct page {
    uint32_t length; /* its letters come first, and then its choices' */
    uint32_t shown;
    uint32_t waited_ticks; /* of the pause before the next letter */
    uint32_t idle_ticks;   /* since the last letter; only for drawing, so not in the hash */
    uint32_t choice_count, selected;
    struct choice choices[KOMA_CHOICE_MAX];
    uint32_t statement;      /* that says it; NONE if an edit has left a closing page blank */
    uint32_t speaker_traits; /* of the actor that says it, or NONE */
    bool ends_red;
};

struct window {
    enum window_phase phase;
    /* Whether it holds the player. This follows `phase` at the end of each tick's scripts, so that
     * the tick in which it closes is still the window's. */
    bool open;
    uint32_t fade_ticks;
    struct page page;
    letter_array letters;
};

/* A thread's page is up. */
static inline bool window_is_busy(const struct window *window)
{
    return window->phase == WINDOW_TYPING || window->phase == WINDOW_WAITING;
}

#endif
