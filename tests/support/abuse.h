/* Plays any bytes into the headless frontend, for its fuzz target and its seeded test. They are a
 * terminal's, but for three that UTF-8 never uses, each of which takes the next byte with it. */
#ifndef KOMA_TESTS_ABUSE_H
#define KOMA_TESTS_ABUSE_H

#include "core/world/world.h"
#include "tests/support/headless.h"

enum {
    ABUSE_RESIZE = 0xfd, /* to a size made of the next byte's halves */
    ABUSE_WAIT = 0xfe,   /* for as many ticks as its low 6 bits say, with no frame */
    ABUSE_DRAW = 0xff,   /* the same, and then a frame */
};

static inline void abuse_wait(struct headless *headless, uint32_t ticks)
{
    while (ticks-- > 0 && !headless->session.quitting) {
        headless->now_ms += 17;
        headless_tick(headless);
        const koma_menu *menu = session_menu(&headless->session);
        const uint32_t down = koma_world_controls(game_world(headless->game)).down;
        if ((menu && menu->selected >= menu->item_count) ||
            (down & ~(1U << KOMA_POINTER)) != headless->session.keyboard.buttons)
            abort();
    }
}

/* Whatever came before, nothing stays held once the terminal has lost the focus. */
static inline void abuse_finish(struct headless *headless)
{
    headless->now_ms += 5000;
    abuse_wait(headless, 1);
    headless_turn(headless, (struct turn){.kind = TURN_BLUR});
    abuse_wait(headless, 2);
    headless_draw(headless);
    if (koma_world_controls(game_world(headless->game)).down)
        abort();
}

/* Aborts at a fault. */
static inline void abuse(struct headless *headless, const uint8_t *data, size_t size)
{
    for (size_t at = 0; at < size && !headless->session.quitting;) {
        size_t end = at;
        while (end < size && data[end] < ABUSE_RESIZE)
            end++;
        headless_read(headless, data + at, end - at);
        if (end + 1 >= size)
            break;
        const uint8_t how = data[end + 1];
        if (data[end] == ABUSE_RESIZE)
            headless_resize(headless, 1 + (how >> 4) * 7, 1 + (how & 15) * 2);
        else
            abuse_wait(headless, how & 63);
        if (data[end] == ABUSE_DRAW)
            headless_draw(headless);
        at = end + 2;
    }
    abuse_finish(headless);
}

#endif
