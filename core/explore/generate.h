/* Random input, made of gestures that may overlap. It favours what breaks movement code: taps of
 * one tick or none, opposite keys, events that share a tick, and holds long enough for top speed.
 */
#ifndef KOMA_EXPLORE_GENERATE_H
#define KOMA_EXPLORE_GENERATE_H

#include "core/explore/tape.h"

enum input_gesture {
    GESTURE_TAP = 1 << 0,       /* of a direction */
    GESTURE_HOLD = 1 << 1,      /* up to a second */
    GESTURE_LONG_HOLD = 1 << 2, /* up to six */
    GESTURE_OPPOSITES = 1 << 3,
    GESTURE_DIAGONAL = 1 << 4,
    GESTURE_ACTION = 1 << 5,
    GESTURE_DASH = 1 << 6,
    GESTURE_DRAG = 1 << 7, /* holds the pointer for too long to be a click */
    GESTURE_CLICK = 1 << 8,
    GESTURE_RESIZE = 1 << 9,
    GESTURE_CHOOSE = 1 << 10,
    GESTURE_RESTART = 1 << 11,

    GESTURES_DIRECTIONS =
        GESTURE_TAP | GESTURE_HOLD | GESTURE_LONG_HOLD | GESTURE_OPPOSITES | GESTURE_DIAGONAL,
    GESTURES_KEYS = GESTURES_DIRECTIONS | GESTURE_ACTION | GESTURE_DASH,
    GESTURES_ALL = 2 * GESTURE_RESTART - 1,
};

/* Lengthens a tape by `ticks`. Each call leaves some of `gestures` out altogether and picks its own
 * pace, since an even mix never does any one thing for long. */
void tape_generate(struct tape *tape, uint32_t gestures, uint32_t ticks, uint32_t *random);

#endif
