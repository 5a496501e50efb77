#include "core/base/names.h"

const char *const MODEL_NAMES[MODEL_COUNT] = {
    [KOMA_STILL] = "still",   [KOMA_WALK] = "walk",     [KOMA_GRID] = "grid",
    [KOMA_ACCEL] = "accel",   [KOMA_THRUST] = "thrust", [KOMA_HEADING] = "heading",
    [KOMA_WANDER] = "wander", [KOMA_CHASE] = "chase",
};

const char *const BUTTON_NAMES[BUTTON_NAME_COUNT] = {
    [KOMA_LEFT] = "left",       [KOMA_RIGHT] = "right",   [KOMA_UP] = "up",
    [KOMA_DOWN] = "down",       [KOMA_ACTION] = "action", [KOMA_DASH] = "dash",
    [KOMA_POINTER] = "pointer",
};

const char *const COLOR_NAMES[COLOR_COUNT] = {
    "default",     "black",        "red",           "green",       "yellow",
    "blue",        "magenta",      "cyan",          "white",       "bright-black",
    "bright-red",  "bright-green", "bright-yellow", "bright-blue", "bright-magenta",
    "bright-cyan", "bright-white",
};
