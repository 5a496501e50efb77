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
    uint32_t row;    /* which of that statement's, if it offers the items of a list */
};

/* In the window's letters, its text comes first and its answer last. */
struct page {
    uint32_t length; /* of its text */
    uint32_t shown;
    uint32_t waited_ticks; /* of the pause before the next letter */
    uint32_t idle_ticks;   /* since the last letter; only for drawing, so not in the hash */
    uint32_t selected;
    uint32_t statement;      /* that says it; NONE if an edit has left a closing page blank */
    uint32_t speaker_traits; /* of the actor that says it, or NONE */
    uint16_t portrait;       /* if an expression gives it */
    bool ends_red;
    struct span plate;                  /* the speaker's name, likewise */
    struct span suggestion;             /* what an `ask` keeps if nothing is typed */
    uint32_t answer_length, answer_max; /* both are 0 unless it is an `ask` */
};

struct window {
    enum window_phase phase;
    /* Whether it holds the player. This follows `phase` at the end of each tick's scripts, so that
     * the tick in which it closes is still the window's. */
    bool open;
    uint32_t fade_ticks;
    struct page page;
    letter_array letters;
    ARRAY(struct choice) choices;
};

/* A thread's page is up. */
static inline bool window_is_busy(const struct window *window)
{
    return window->phase == WINDOW_TYPING || window->phase == WINDOW_WAITING;
}

static inline struct letters window_letters(const struct window *window, struct span span)
{
    /* A restored window with no letters has no storage to point into. */
    static const struct letter NO_LETTERS[1];
    return (struct letters){span.count ? window->letters.at + span.first : NO_LETTERS, span.count};
}

static inline struct letters window_choice(const struct window *window, uint32_t index)
{
    return window_letters(window, window->choices.at[index].letters);
}

static inline struct letters window_answer(const struct window *window)
{
    const uint32_t length = window->page.answer_length;
    return window_letters(window, (struct span){window->letters.count - length, length});
}

/* Closes it at once, with no fade. */
static inline void window_shut(struct window *window)
{
    window->phase = WINDOW_CLOSED;
    window->fade_ticks = 0;
    window->open = false;
}

#endif
