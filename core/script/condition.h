/* Conditions that say why they are false: a map's `assert`, and a replay's `expect`. */
#ifndef KOMA_SCRIPT_CONDITION_H
#define KOMA_SCRIPT_CONDITION_H

#include "core/script/evaluate.h"

struct reason {
    char text[400]; /* "keys >= 2, but keys is 1" */
};

/* Fills in `reason` when it is false. `source` is the condition as it was written. */
bool condition_holds(const struct scope *scope, uint32_t node, struct word source,
                     struct reason *reason);

#endif
