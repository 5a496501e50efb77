/* What a terminal can tell us: a key, the mouse, or the answer to a question. */
#ifndef KOMA_INPUT_REPORT_H
#define KOMA_INPUT_REPORT_H

#include <stdbool.h>
#include <stdint.h>

/* A key's code is the character on it, with A to Z in lower case, or one of these. The keypad's
 * keys have the codes of their twins on the main keyboard. */
enum key_code {
    CODE_TAB = '\t',
    CODE_ENTER = '\r',
    CODE_ESCAPE = 0x1b,
    CODE_BACKSPACE = 0x7f,

    CODE_LEFT = 0x110000, /* past Unicode */
    CODE_RIGHT,
    CODE_UP,
    CODE_DOWN,
    CODE_HOME,
    CODE_END,
    CODE_PAGE_UP,
    CODE_PAGE_DOWN,
    CODE_BEGIN, /* the middle of the keypad */
    CODE_INSERT,
    CODE_DELETE,
    CODE_SHIFT,
    CODE_RIGHT_SHIFT,
    CODE_OTHER, /* one that has no use here, such as Ctrl or Volume Up */
    CODE_F1,
    CODE_F12 = CODE_F1 + 11,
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
    uint32_t place; /* the code that this key has in the US layout, as far as is known */
    enum stroke stroke;
    uint8_t modifiers;
    bool exact; /* its release is reported. If not, every repeat comes as a press. */
};

/* The code to act on: what the key says, or in a layout with no Latin letters, where it is. */
static inline uint32_t key_meaning(struct key key)
{
    return key.code < 0x80 ? key.code : key.place;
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
    int32_t column, row; /* from 0; a drag may leave the screen */
};

enum input_report_kind {
    REPORT_KEY,
    REPORT_MOUSE,
    REPORT_FOCUS_LOST,
    REPORT_STATUS,       /* answers CSI 5 n */
    REPORT_ATTRIBUTES,   /* answers CSI c */
    REPORT_SYNCHRONIZED, /* it can hold back a frame until it is whole */
};

struct input_report {
    enum input_report_kind kind;
    struct key key;
    struct mouse mouse;
};

#endif
