/* Finds an actor or a marker by name in a whole map, where map_find looks in one scene. */
#ifndef KOMA_MAP_NAME_INDEX_H
#define KOMA_MAP_NAME_INDEX_H

#include "core/base/words.h"
#include "core/map/map.h"

/* An actor or a marker that has a name. */
struct named {
    enum name_space space;
    uint32_t index; /* or NONE */
    uint32_t scene;
    uint32_t second_scene; /* NONE if it is the only one */
};

struct name_index {
    uint32_t unlisted_scene; /* the most crowded, where one map_find costs no memory */
    ARRAY(struct named) listings;
    struct table by_name;
};

/* False when memory runs out. */
bool name_index_fill(struct name_index *names, const koma_map *map);

struct named name_index_find(const struct name_index *names, const koma_map *map,
                             enum name_space space, struct word name);

void name_index_free(struct name_index *names);

#endif
