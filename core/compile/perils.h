/* Finds the own variables that decide whether a `restart` is reached, as `hp` and `wounds` do in
 * `if self.hp <= 0 or self.wounds >= 3`. */
#ifndef KOMA_COMPILE_PERILS_H
#define KOMA_COMPILE_PERILS_H

#include "core/compile/deeds.h"

/* A bit for each own variable whose rise, or whose fall, helps something to come about. */
struct leaning {
    uint64_t rise, fall;
};

/* False when memory runs out. */
bool perils_find(const koma_map *map, const struct deeds *scripts, struct leaning *perils);

#endif
