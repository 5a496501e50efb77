/*
 * The mouse as the game's pointer. On a slow link the view has scrolled and people have walked on
 * by the time a click arrives, so a press is moved to where what the player saw is now.
 */
#ifndef KOMA_PLAY_POINTER_H
#define KOMA_PLAY_POINTER_H

#include "core/koma_draw.h"
#include "tui/input/report.h"
#include "tui/save/game.h"

/* Zeroed, it is up. */
struct pointer {
    bool held;
    koma_vec cell;
    /* In cells, from what was clicked to where that is now. It is zeroed once the button has been
     * held for too long to be a click. */
    koma_vec lag;
    uint32_t held_ticks;
    bool moved; /* since the game was last told, which is at most once a tick */
};

/* `seen` is of the frame that the player clicked on. */
void pointer_press(struct pointer *pointer, struct game *game, struct mouse mouse,
                   const koma_regions *seen);

/* These do nothing unless it is held. */
void pointer_drag(struct pointer *pointer, struct mouse mouse);
void pointer_release(struct pointer *pointer, struct game *game);
void pointer_tick(struct pointer *pointer, struct game *game);

/* Whether pointer_tick has yet to tell the game something, though the mouse does no more. */
static inline bool pointer_has_news(const struct pointer *pointer)
{
    return pointer->moved || (pointer->held && (pointer->lag.x != 0 || pointer->lag.y != 0));
}

#endif
