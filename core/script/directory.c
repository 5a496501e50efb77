#include "core/script/directory.h"

#include <string.h>
#include <xxhash.h>

static uint32_t hash_of(const koma_map *map, struct word name)
{
    return (uint32_t)XXH3_64bits_withSeed(name.text, name.length, map->table_seed);
}

static struct listing *find_listed(const struct directory *directory, const koma_map *map,
                                   enum name_space space, struct word name)
{
    struct table_search search = table_search(&directory->by_name, hash_of(map, name));
    for (const uint32_t *item; (item = table_next(&search));) {
        struct listing *listing = &directory->listings.at[*item];
        if (listing->space == space &&
            map_find(map, space, listing->scene, name.text, name.length) == listing->index)
            return listing;
    }
    return NULL;
}

struct listing directory_find(const struct directory *directory, const koma_map *map,
                              enum name_space space, struct word name)
{
    const struct listing *listed = find_listed(directory, map, space, name);
    const uint32_t scene = directory->unlisted_scene;
    const uint32_t index = map_find(map, space, scene, name.text, name.length);
    if (listed && index == NONE)
        return *listed;
    return (struct listing){space, index, scene, listed ? listed->scene : NONE};
}

static bool list_all(struct directory *directory, const koma_map *map, enum name_space space,
                     uint32_t scene, struct span items)
{
    for (uint32_t i = items.first; i < items.first + items.count; i++) {
        const char *text = map_name(map, space, i);
        const struct word name = {text, strlen(text)};
        if (name.length == 0)
            continue;
        struct listing *first = find_listed(directory, map, space, name);
        if (first && first->second_scene == NONE && first->scene != scene)
            first->second_scene = scene;
        if (!first &&
            !(table_add(&directory->by_name, hash_of(map, name), directory->listings.count) &&
              ARRAY_PUSH(&directory->listings, (struct listing){space, i, scene, NONE})))
            return false;
    }
    return true;
}

bool directory_fill(struct directory *directory, const koma_map *map)
{
    const struct scene *scenes = map->scenes.at;
    for (uint32_t i = 0; i < map->scenes.count; i++)
        if (scenes[i].placements.count > scenes[directory->unlisted_scene].placements.count)
            directory->unlisted_scene = i;
    for (uint32_t i = 0; i < map->scenes.count; i++)
        if (i != directory->unlisted_scene &&
            !(list_all(directory, map, NAME_ACTOR, i, scenes[i].placements) &&
              list_all(directory, map, NAME_MARKER, i, scenes[i].markers)))
            return false;
    return true;
}

void directory_free(struct directory *directory)
{
    ARRAY_FREE(&directory->listings);
    table_free(&directory->by_name);
}
