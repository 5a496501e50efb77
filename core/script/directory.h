/* Finds an actor or a marker by name in a whole map, where map_find looks in one scene. */
#ifndef KOMA_SCRIPT_DIRECTORY_H
#define KOMA_SCRIPT_DIRECTORY_H

#include "core/base/words.h"
#include "core/map/map.h"

/* One that has a name. */
struct listing {
    enum name_space space;
    uint32_t index; /* or NONE */
    uint32_t scene;
    uint32_t second_scene; /* NONE if it is the only one */
};

struct directory {
    uint32_t unlisted_scene; /* the most crowded, where one map_find costs no memory */
    ARRAY(struct listing) listings;
    struct table by_name;
};

/* False when memory runs out. */
bool directory_fill(struct directory *directory, const koma_map *map);

struct listing directory_find(const struct directory *directory, const koma_map *map,
                              enum name_space space, struct word name);

void directory_free(struct directory *directory);

#endif
