/* Conditions that say why they are false: a map's `assert`, and a replay's `expect`. */
#ifndef KOMA_SCRIPT_CONDITION_H
#define KOMA_SCRIPT_CONDITION_H

#include "core/script/machine.h"

struct reason {
    char text[400]; /* "keys >= 2, but keys is 1" */
};

/* From the values that the machine has noted. `source` is the condition as it was written. */
struct reason condition_reason(const struct machine *machine, struct word source);

#endif
