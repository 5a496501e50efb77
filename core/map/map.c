/* Looking things up in a map, and freeing it. */
#include "core/map/map.h"

#include <string.h>
#include <xxhash.h>

#include "core/base/nearest.h"
#include "core/base/words.h"
#include "core/map/art.h"
#include "core/map/program.h"

void koma_map_destroy(koma_map *map)
{
    if (!map)
        return;
    if (map->art) {
        ARRAY_FREE(&map->art->colors);
        ARRAY_FREE(&map->art->sprites);
        ARRAY_FREE(&map->art->pictures);
        ARRAY_FREE(&map->art->rows);
        free(map->art);
    }
    program_destroy(map->program);
    for (uint32_t space = 0; space < NAME_SPACE_COUNT; space++)
        table_free(&map->names[space]);
    ARRAY_FREE(&map->strings);
    ARRAY_FREE(&map->grids);
    ARRAY_FREE(&map->points);
    ARRAY_FREE(&map->scenes);
    ARRAY_FREE(&map->placements);
    ARRAY_FREE(&map->traits);
    ARRAY_FREE(&map->kinds);
    ARRAY_FREE(&map->markers);
    ARRAY_FREE(&map->vars);
    ARRAY_FREE(&map->own_vars);
    ARRAY_FREE(&map->own_var_values);
    ARRAY_FREE(&map->tags);
    ARRAY_FREE(&map->scripts);
    ARRAY_FREE(&map->script_text);
    free(map->source);
    free(map->name);
    free(map);
}

koma_map_info koma_map_describe(const koma_map *map)
{
    return (koma_map_info){map->name, map_text(map, map->title), map->scenes.count,
                           map->placements.count, map->rules};
}

const char *koma_map_scene(const koma_map *map, uint32_t index)
{
    return index < map->scenes.count ? map_name(map, NAME_SCENE, index) : NULL;
}

void koma_map_drop_source(koma_map *map)
{
    free(map->source);
    map->source = NULL;
    map->source_size = 0;
}

const char *map_name(const koma_map *map, enum name_space space, uint32_t index)
{
    switch (space) {
    case NAME_SCENE:
        return map_text(map, map->scenes.at[index].name);
    case NAME_ACTOR:
        return map_text(map, map->placements.at[index].name);
    case NAME_MARKER:
        return map_text(map, map->markers.at[index].name);
    case NAME_KIND:
        return map_text(map, map->kinds.at[index].name);
    case NAME_TAG:
        return map_text(map, map->tags.at[index]);
    case NAME_VAR:
        return map_text(map, map->vars.at[index].name);
    case NAME_OWN_VAR:
        return map_text(map, map->own_vars.at[index]);
    case NAME_SPRITE:
        return map_text(map, map->art->sprites.at[index].name);
    case NAME_COLOR:
        return map_text(map, map->art->colors.at[index].name);
    case NAME_SCRIPT:
        return map_text(map, map->scripts.at[index]);
    }
    return "";
}

static bool is_scoped(enum name_space space)
{
    return space == NAME_ACTOR || space == NAME_MARKER;
}

/* The indices among which a name is looked for. */
static struct span scope_of(const koma_map *map, enum name_space space, uint32_t scene)
{
    if (is_scoped(space) && scene >= map->scenes.count)
        return (struct span){0};
    if (space == NAME_ACTOR)
        return map->scenes.at[scene].placements;
    if (space == NAME_MARKER)
        return map->scenes.at[scene].markers;
    const uint32_t counts[NAME_SPACE_COUNT] = {
        [NAME_SCENE] = map->scenes.count,     [NAME_KIND] = map->kinds.count,
        [NAME_TAG] = map->tags.count,         [NAME_VAR] = map->vars.count,
        [NAME_OWN_VAR] = map->own_vars.count, [NAME_SPRITE] = map->art->sprites.count,
        [NAME_SCRIPT] = map->scripts.count,   [NAME_COLOR] = map->art->colors.count,
    };
    return (struct span){0, counts[space]};
}

static uint32_t name_hash(const koma_map *map, enum name_space space, uint32_t scene,
                          const char *name, size_t length)
{
    return (uint32_t)XXH3_64bits_withSeed(name, length,
                                          map->table_seed + (is_scoped(space) ? scene : 0));
}

bool map_index_name(koma_map *map, enum name_space space, uint32_t scene, uint32_t index)
{
    const char *name = map_name(map, space, index);
    return table_add(&map->names[space], name_hash(map, space, scene, name, strlen(name)), index);
}

uint32_t map_find(const koma_map *map, enum name_space space, uint32_t scene, const char *name,
                  size_t length)
{
    /* The player is in every scene, and its name is a keyword. */
    if ((space == NAME_ACTOR || space == NAME_TAG) &&
        word_is((struct word){name, length}, "player"))
        return space == NAME_ACTOR ? FIRST_PLAYER : PLAYER_TAG;

    const struct span scope = scope_of(map, space, scene);
    struct table_search search =
        table_search(&map->names[space], name_hash(map, space, scene, name, length));
    for (const uint32_t *index; (index = table_next(&search));) {
        const char *known = map_name(map, space, *index);
        if (*index - scope.first < scope.count && strlen(known) == length &&
            memcmp(known, name, length) == 0)
            return *index;
    }
    return NONE;
}

void map_offer_names(const koma_map *map, enum name_space space, uint32_t scene,
                     struct nearest *nearest)
{
    if (space == NAME_ACTOR)
        nearest_offer(nearest, map_name(map, space, FIRST_PLAYER));
    const struct span scope = scope_of(map, space, scene);
    for (uint32_t i = 0; i < scope.count; i++)
        nearest_offer(nearest, map_name(map, space, scope.first + i));
}

const char *map_nearest(const koma_map *map, enum name_space space, uint32_t scene,
                        const char *name, size_t length)
{
    struct nearest nearest = nearest_to(name, length);
    map_offer_names(map, space, scene, &nearest);
    return nearest.best;
}
