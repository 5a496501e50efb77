/* Loading a map with every mistake reported, where koma_map_parse gives only the first. */
#ifndef KOMA_MAP_LOAD_H
#define KOMA_MAP_LOAD_H

#include "core/base/report.h"
#include "core/map/map.h"

/* Both return NULL if `report` gains a mistake. `doubts` gets what will play, but probably not as
 * its author meant; it may be NULL. */
koma_map *map_load(const char *path, struct report *report, struct report *doubts);
koma_map *map_parse(const char *text, size_t size, const char *name, struct report *report,
                    struct report *doubts);

#endif
