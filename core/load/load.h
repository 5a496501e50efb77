/* Loading a map with every mistake reported, where koma_map_parse gives only the first. */
#ifndef KOMA_LOAD_LOAD_H
#define KOMA_LOAD_LOAD_H

#include "core/base/report.h"
#include "core/map/map.h"

/* NULL if `report` gains a mistake. `warnings` gets what will play, but probably not as its author
 * meant; it may be NULL. */
koma_map *map_create(const koma_map_def *def, struct report *report, struct report *warnings);

#endif
