/* What the frontend lays over the world. Zero means nothing. Text is UTF-8 from anywhere: control
 * characters and bad bytes never reach a cell. */
#ifndef KOMA_DRAW_OVERLAY_H
#define KOMA_DRAW_OVERLAY_H

#include <stdbool.h>
#include <stdint.h>

struct key_hint {
    const char *keys;    /* "Space, Enter" */
    const char *meaning; /* "talk, act" */
};

/* Scrolls to keep the selected item in sight. Hints give way to items where room is short. */
struct menu {
    const char *title; /* may be NULL */
    const char *const *items;
    uint32_t item_count, selected;
    const struct key_hint *hints;
    uint32_t hint_count;
    const char *footnote; /* wrapped under the rest, if it all fits; may be NULL */
};

/* Drawn as given, so renew them about once a second, or every frame sends bytes. */
struct debug_figures {
    uint32_t tick_ns;
    uint32_t bytes_per_second;
};

/* The replay viewer's bar, along the bottom. */
struct transport {
    uint32_t last_tick;
    bool paused;
    const char *speed; /* "2x" */
    const char *hint;
};

struct overlay {
    /* On the title screen, in place of the prompt to start: a new game, and the saved ones. */
    const struct menu *title_menu;
    const struct menu *menu;           /* in a box over everything: the pause menu */
    const char *notice;                /* wrapped, at the top */
    bool buttons;                      /* Act, Dash and Menu, to click */
    const struct debug_figures *debug; /* and every collider's outline */
    bool colliders;                    /* the outlines alone */
    const struct transport *transport;
};

#endif
