/* The status line. It seldom changes, so its layout is kept from frame to frame. */
#ifndef KOMA_DRAW_STATUS_LINE_H
#define KOMA_DRAW_STATUS_LINE_H

#include "core/draw/text_layout.h"

/* Zeroed, it is ready. */
struct status_line {
    letter_array letters; /* and `columns` are what `passage` was laid out from */
    int32_t columns;
    struct text_layout layout;
    struct passage passage;
};

/* Takes its rows from the top of `room`. */
void status_line_draw(koma_painter *painter, koma_area *room);

/* Leaves it zeroed. Call it too when the caps change. */
void status_line_free(struct status_line *line);

#endif
