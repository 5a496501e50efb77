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
    koma_vec lag; /* in cells; dropped once the press is too long to be a click */
    uint32_t held_ticks;
};

/* How many cells the actor that was seen at a world cell has moved since, or zero. */
koma_vec pointer_target_moved(const koma_world *world, const koma_regions *seen, koma_vec cell);

/* `lag` is the way, in cells, from what was clicked to where that is now in the view. */
void pointer_press(struct pointer *pointer, struct game *game, struct mouse mouse, koma_vec lag);

/* These do nothing unless it is held. */
void pointer_drag(struct pointer *pointer, struct game *game, struct mouse mouse);
void pointer_release(struct pointer *pointer, struct game *game);
void pointer_tick(struct pointer *pointer, struct game *game);

#endif
