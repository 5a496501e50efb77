/* Works out what can lead to each of a map's scripts, directly or through other scripts. */
#ifndef KOMA_WORLD_SCRIPT_USE_H
#define KOMA_WORLD_SCRIPT_USE_H

#include "core/map/program.h"

enum script_use {
    SCRIPT_UNUSED,
    SCRIPT_IN_HANDLER,
    SCRIPT_DISPLAYED, /* by a status line, a readout or a live label, and in no handler */
};

typedef ARRAY(enum script_use) script_use_array;

/* Gives an empty array one entry for each script. False when memory runs out. */
bool script_uses_find(const struct program *program, script_use_array *uses);

#endif
