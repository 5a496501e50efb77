/* The marker that points to a goal which is out of sight. */
#ifndef KOMA_DRAW_GOAL_H
#define KOMA_DRAW_GOAL_H

#include "core/draw/painter.h"

/* On the edge of `room`, or on the goal itself if only fog hides it. */
void goal_draw(const koma_painter *painter, koma_area room);

#endif
