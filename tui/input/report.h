/* What a terminal can tell us: a key, the mouse, or the answer to a question. */
#ifndef KOMA_INPUT_REPORT_H
#define KOMA_INPUT_REPORT_H

#include <stdbool.h>
#include <stdint.h>

#include "core/base/keys.h"

enum {
    ASCII_END = 0x80
};

enum modifier {
    MODIFIER_SHIFT = 1 << 0,
    MODIFIER_ALT = 1 << 1,
    MODIFIER_CTRL = 1 << 2,
    MODIFIER_SUPER = 1 << 3,
};

enum stroke {
    STROKE_PRESS,
    STROKE_REPEAT,
    STROKE_RELEASE,
};

struct key {
    uint32_t code;
    uint32_t place;     /* the code that this key has in the US layout, as far as is known */
    uint32_t unshifted; /* its code with no modifier, or 0 if the terminal does not say */
    enum stroke stroke;
    uint8_t modifiers;
    bool exact; /* its release is reported. If not, every repeat comes as a press. */
    /* Set on a release of Escape, if the press proved to be the start of a sequence that the link
     * had cut. Undo what the press did. */
    bool taken_back;
    uint32_t character; /* that it types, in its own case; or 0 */
};

/* What a key stands for when its code has no use: the same key without Shift, or in a layout with
 * no Latin letters, where it is. */
static inline uint32_t key_meaning(struct key key)
{
    const uint32_t plain = key.unshifted ? key.unshifted : key.code;
    return plain < ASCII_END ? plain : key.place;
}

/* A press or a repeat, with no modifier but Shift. */
static inline bool key_is_typed(struct key key)
{
    return key.stroke != STROKE_RELEASE && !(key.modifiers & ~MODIFIER_SHIFT);
}

/* Only the main button presses, drags and releases. */
enum gesture {
    GESTURE_PRESS,
    GESTURE_DRAG,
    GESTURE_RELEASE,
    GESTURE_WHEEL_UP,
    GESTURE_WHEEL_DOWN,
};

struct mouse {
    enum gesture gesture;
    int32_t column, row; /* from 0 */
};

enum input_report_kind {
    REPORT_KEY,
    REPORT_PASTED, /* one `character` of a paste, in `key` */
    REPORT_MOUSE,
    REPORT_FOCUS_LOST,
    REPORT_FOCUS_GAINED,
    REPORT_RELEASES_ON,  /* answers CSI ? u: keys from here on will have their releases */
    REPORT_RELEASES_OFF, /* the other answer */
    REPORT_CURSOR,       /* answers CSI 6 n, from below the top row */
    REPORT_STATUS,       /* answers CSI 5 n */
    REPORT_ATTRIBUTES,   /* answers CSI c */
    REPORT_SYNCHRONIZED, /* it can hold back a frame until it is whole */
    REPORT_TRUE_COLOR,   /* it read an RGB colour back, or gave its version as only newer ones do */
    REPORT_DARK,         /* its default background is */
    REPORT_LIGHT,
};

struct input_report {
    enum input_report_kind kind;
    struct key key;
    struct mouse mouse;
    int32_t cursor_column; /* from 0 */
};

#endif
