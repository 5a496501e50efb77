/* The message window: a typewriter that shows one page at a time. It knows nothing of scripts,
 * which put pages up and take the answers. */
#ifndef KOMA_MESSAGE_WINDOW_H
#define KOMA_MESSAGE_WINDOW_H

#include "core/input/input.h"
#include "core/message/letter.h"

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
    uint32_t statement;      /* that says it */
    uint32_t speaker_traits; /* of the actor that says it, or NONE */
    bool ends_red;
};

struct window {
    enum window_phase phase;
    uint32_t fade_ticks;
    struct page page;
    letter_array letters;
};

void window_step(struct window *window, const struct input *input);

#endif
