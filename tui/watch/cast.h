/* Writes frames as an asciicast v2 file: a header, then a line of JSON for each change. */
#ifndef KOMA_WATCH_CAST_H
#define KOMA_WATCH_CAST_H

#include <stdio.h>

#include "tui/screen/screen.h"

struct cast {
    FILE *out;
    struct screen *screen;      /* turns frames into bytes, as it does for a terminal */
    struct buffer output, line; /* scratch space */
};

/* Each is false on failure, which after cast_begin means that memory ran out. Errors in writing are
 * left in `out`. Free the cast whatever they return. No other screen may be open meanwhile. */
bool cast_begin(struct cast *cast, FILE *out, koma_vec size, enum color_depth depth,
                const char *title, koma_error *error);

/* `tick` counts from the cast's start. A frame like the last one writes nothing. */
bool cast_frame(struct cast *cast, const koma_grid *frame, uint32_t tick);

/* Gives the terminal back, with the cursor on its last row. */
bool cast_end(struct cast *cast, uint32_t tick);

void cast_free(struct cast *cast);

#endif
