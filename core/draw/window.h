/* The message window. */
#ifndef KOMA_DRAW_WINDOW_H
#define KOMA_DRAW_WINDOW_H

#include "core/draw/painter.h"
#include "core/message/view.h"

/* Room is kept for the choices from the start, so that nothing moves while the text appears. */
struct window_contents {
    const struct cell_image *portrait; /* or NULL */
    int32_t text_columns;
    struct passage text, choices[KOMA_CHOICE_MAX];
    struct span run; /* the choices that are laid out: those around the selected one */
    int32_t choice_rows, selected_row; /* the row of a typed answer counts as a choice's */
    int32_t rows;
};

struct window_plan {
    struct window_view view;
    struct window_contents contents;
    koma_area full;  /* where the window stands when it is fully open */
    koma_area panel; /* the part of that which is open in this frame */
    /* How far up the world must be drawn for the window not to cover the player. May be negative.
     */
    int32_t lift_rows;
};

/* False while no window is open. The window keeps within `room` if its page fits there. */
bool window_plan(koma_painter *painter, koma_area room, struct window_plan *plan);

void window_draw(koma_painter *painter, const struct window_plan *plan);

#endif
