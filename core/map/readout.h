/* A readout shows values as they change: a `text`, `bar` or `icons` line of a map. */
#ifndef KOMA_MAP_READOUT_H
#define KOMA_MAP_READOUT_H

#include "core/koma_draw.h"

enum {
    BAR_MAX_COLUMNS = 200
};

enum readout_form {
    READOUT_TEXT,
    READOUT_BAR,
    READOUT_ICONS,
};

/* Those on the screen come first, as three rows of three. */
enum readout_place {
    AT_TOP_LEFT,
    AT_TOP,
    AT_TOP_RIGHT,
    AT_LEFT,
    AT_CENTER,
    AT_RIGHT,
    AT_BOTTOM_LEFT,
    AT_BOTTOM,
    AT_BOTTOM_RIGHT,
    AT_SELF, /* over the actor that owns it */
};

/* What it has no use for is NONE. */
struct readout {
    enum readout_form form;
    enum readout_place place;
    uint32_t scene;                  /* NONE for all */
    uint32_t text, empty;            /* texts: a bar's caption, or the two icons */
    uint32_t value, most, condition; /* deferred nodes */
    int32_t columns;                 /* of a bar */
    koma_style style;
};

#endif
