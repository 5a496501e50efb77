/* Turns --set and --scene into the facts that a new game starts with. */
#ifndef KOMA_SAVE_START_H
#define KOMA_SAVE_START_H

#include "core/base/error.h"

/* Returns the facts, one to a line, for the caller to free; NULL on failure. Each of `sets` is
 * "VAR=N", and `scene` may be NULL. Whether the map has such names is found when a world starts. */
char *start_facts(const char *const *sets, uint32_t set_count, const char *scene,
                  koma_error *error);

#endif
