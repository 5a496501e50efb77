/* The map's text as a frontend draws it. What is returned lives until the world next changes. */
#ifndef KOMA_MESSAGE_VIEW_H
#define KOMA_MESSAGE_VIEW_H

#include "core/message/window.h"
#include "core/state/sim.h"

struct window_view {
    struct letters page;  /* all of it, so that the layout holds still while it appears */
    uint32_t shown;       /* how many of its letters have appeared */
    uint32_t fade_ticks;  /* from 0, unseen, to WINDOW_FADE_TICKS */
    bool complete;        /* it waits for a press; only then are the choices on show */
    uint32_t idle_ticks;  /* that it has been complete for */
    const char *speaker;  /* "" for none */
    struct letters plate; /* in its place, if an expression gave it */
    uint16_t portrait;    /* a sprite, or NO_SPRITE */
    uint32_t choice_count, selected;
};

/* False when no window is open. */
bool window_view(const koma_map *map, const struct window *window, struct window_view *view);

/* The index of the choice that backs out of the page, or NONE. */
uint32_t window_cancel(const koma_map *map, const struct window *window);

/* Writes them as a string of UTF-8 at `*to`, and moves that past it. */
const char *letters_encode(struct letters letters, char **to);

/* The text of the `finish` that ended the game. Empty for none. */
struct letters ending_letters(const struct sim *sim);

/* UTF-8 with no markup. */
const char *ruby_text(const koma_map *map, const struct letter *letter);

#endif
