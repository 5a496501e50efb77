/* The keywords that maps, scripts, replays and traces share, indexed by what they stand for. */
#ifndef KOMA_BASE_NAMES_H
#define KOMA_BASE_NAMES_H

#include "core/koma.h"
#include "core/map/style.h"

enum {
    MODEL_COUNT = KOMA_CHASE + 1,
    BUTTON_NAME_COUNT = KOMA_POINTER + 1,
};

extern const char *const MODEL_NAMES[MODEL_COUNT];
extern const char *const BUTTON_NAMES[BUTTON_NAME_COUNT];
extern const char *const COLOR_NAMES[COLOR_COUNT];

#endif
