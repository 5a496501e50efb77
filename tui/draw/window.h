/* The message window. */
#ifndef KOMA_DRAW_WINDOW_H
#define KOMA_DRAW_WINDOW_H

#include "tui/draw/painter.h"

/* Does nothing while none is open. It keeps within `room` if its page fits there. */
void window_draw(struct painter *painter, struct area room);

#endif
