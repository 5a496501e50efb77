/* Constants, and the starting values of variables. They are compiled before all else, since what a
 * variable holds follows from how it starts. */
#ifndef KOMA_COMPILE_DECLARATIONS_H
#define KOMA_COMPILE_DECLARATIONS_H

#include "core/compile/compile.h"

/* Completes the map's `constants`, `vars`, `own_vars` and `own_var_values`. */
void declarations_compile(koma_map *map, const struct block *blocks, uint32_t count,
                          struct report *report);

#endif
