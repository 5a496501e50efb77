#include "core/map/name_index.h"

#include <string.h>

static struct named *find_listed(const struct name_index *names, const koma_map *map,
                                 enum name_space space, struct word name)
{
    struct table_search search = table_search(&names->by_name, name_hash(name, map->table_seed));
    for (const uint32_t *item; (item = table_next(&search));) {
        struct named *listing = &names->listings.at[*item];
        if (listing->space == space &&
            map_find(map, space, listing->scene, name.text, name.length) == listing->index)
            return listing;
    }
    return NULL;
}

struct named name_index_find(const struct name_index *names, const koma_map *map,
                             enum name_space space, struct word name)
{
    const struct named *listed = find_listed(names, map, space, name);
    const uint32_t scene = names->unlisted_scene;
    const uint32_t index = map_find(map, space, scene, name.text, name.length);
    if (listed && index == NONE)
        return *listed;
    return (struct named){space, index, scene, listed ? listed->scene : NONE};
}

static bool list_all(struct name_index *names, const koma_map *map, enum name_space space,
                     uint32_t scene, struct span items)
{
    for (uint32_t i = items.first; i < items.first + items.count; i++) {
        const char *text = map_name(map, space, i);
        const struct word name = word_of(text);
        if (name.length == 0)
            continue;
        struct named *first = find_listed(names, map, space, name);
        if (first && first->second_scene == NONE && first->scene != scene)
            first->second_scene = scene;
        if (!first &&
            !(table_add(&names->by_name, name_hash(name, map->table_seed), names->listings.count) &&
              ARRAY_PUSH(&names->listings, (struct named){space, i, scene, NONE})))
            return false;
    }
    return true;
}

bool name_index_fill(struct name_index *names, const koma_map *map)
{
    const struct scene *scenes = map->scenes.at;
    for (uint32_t i = 0; i < map->scenes.count; i++)
        if (scenes[i].placements.count > scenes[names->unlisted_scene].placements.count)
            names->unlisted_scene = i;
    for (uint32_t i = 0; i < map->scenes.count; i++)
        if (i != names->unlisted_scene &&
            !(list_all(names, map, NAME_ACTOR, i, scenes[i].placements) &&
              list_all(names, map, NAME_MARKER, i, scenes[i].markers)))
            return false;
    return true;
}

void name_index_free(struct name_index *names)
{
    ARRAY_FREE(&names->listings);
    table_free(&names->by_name);
}
