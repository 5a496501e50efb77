/* Looking things up in a map, and freeing it. */
#include "core/map/map.h"

#include <string.h>
#include <xxhash.h>

#include "core/base/nearest.h"
#include "core/map/art.h"
#include "core/map/program.h"

enum {
    /* A name with n accents has 2^n forms, which all hash alike. Those that a map declares past
     * this many are found only as they are spelt. */
    NAME_FORMS_MAX = 64
};

void koma_map_destroy(koma_map *map)
{
    if (!map)
        return;
    if (map->art) {
        ARRAY_FREE(&map->art->colors);
        ARRAY_FREE(&map->art->sprites);
        ARRAY_FREE(&map->art->pictures);
        ARRAY_FREE(&map->art->rows);
        ARRAY_FREE(&map->art->backdrops);
        free(map->art);
    }
    if (map->program)
        program_free(map->program);
    free(map->program);
    for (uint32_t space = 0; space < NAME_SPACE_COUNT; space++)
        table_free(&map->names[space]);
    table_free(&map->by_normal_form);
    ARRAY_FREE(&map->spellings);
    ARRAY_FREE(&map->strings);
    ARRAY_FREE(&map->grids);
    ARRAY_FREE(&map->points);
    ARRAY_FREE(&map->scenes);
    ARRAY_FREE(&map->placements);
    ARRAY_FREE(&map->traits);
    ARRAY_FREE(&map->buttons);
    ARRAY_FREE(&map->kinds);
    ARRAY_FREE(&map->markers);
    ARRAY_FREE(&map->vars);
    ARRAY_FREE(&map->constants);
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
    return (koma_map_info){map->name,         map_text(map, map->title),
                           map->scenes.count, map->placements.count - (map->seat_count - 1),
                           map->rules,        map->seat_count};
}

const char *koma_map_scene(const koma_map *map, uint32_t index)
{
    return index < map->scenes.count ? map_name(map, NAME_SCENE, index) : NULL;
}

const char *koma_map_source(const koma_map *map, size_t *size)
{
    *size = map->source_size;
    return map->source;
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
        return map_text(map, map->own_vars.at[index].name);
    case NAME_CONST:
        return map_text(map, map->constants.at[index].name);
    case NAME_SPRITE:
        return map_text(map, map->art->sprites.at[index].name);
    case NAME_COLOR:
        return map_text(map, map->art->colors.at[index].name);
    case NAME_BUTTON:
        return map_text(map, map->buttons.at[index].name);
    case NAME_SCRIPT:
        return map_text(map, map->scripts.at[index]);
    }
    return "";
}

uint32_t map_count(const koma_map *map, enum name_space space)
{
    switch (space) {
    case NAME_SCENE:
        return map->scenes.count;
    case NAME_ACTOR:
        return map->placements.count;
    case NAME_MARKER:
        return map->markers.count;
    case NAME_KIND:
        return map->kinds.count;
    case NAME_TAG:
        return map->tags.count;
    case NAME_VAR:
        return map->vars.count;
    case NAME_OWN_VAR:
        return map->own_vars.count;
    case NAME_CONST:
        return map->constants.count;
    case NAME_SPRITE:
        return map->art->sprites.count;
    case NAME_COLOR:
        return map->art->colors.count;
    case NAME_BUTTON:
        return map->buttons.count;
    case NAME_SCRIPT:
        return map->scripts.count;
    }
    return 0;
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
    return (struct span){0, map_count(map, space)};
}

static uint32_t spelling_hash(const koma_map *map, enum name_space space, uint32_t scene,
                              const char *name, size_t length)
{
    return (uint32_t)XXH3_64bits_withSeed(name, length,
                                          map->table_seed + (is_scoped(space) ? scene : 0));
}

bool map_index_name(koma_map *map, enum name_space space, uint32_t scene, uint32_t index)
{
    const char *name = map_name(map, space, index);
    return table_add(&map->names[space], spelling_hash(map, space, scene, name, strlen(name)),
                     index);
}

static uint32_t find_as_spelt(const koma_map *map, enum name_space space, uint32_t scene,
                              struct word name)
{
    const struct span scope = scope_of(map, space, scene);
    struct table_search search =
        table_search(&map->names[space], spelling_hash(map, space, scene, name.text, name.length));
    for (const uint32_t *index; (index = table_next(&search));)
        if (span_has(scope, *index) && word_spells(name, map_name(map, space, *index)))
            return *index;
    return NONE;
}

/* Whether a name in a script could be of this space or of another. */
static bool is_contested(enum name_space space)
{
    return space == NAME_VAR || space == NAME_ACTOR || space == NAME_MARKER || space == NAME_KIND ||
           space == NAME_TAG;
}

bool map_index_spelling(koma_map *map, enum name_space space, uint32_t index)
{
    const char *text = map_name(map, space, index);
    const struct word name = word_of(text);
    if (word_is_ascii(name))
        return true;
    struct table_search search =
        table_search(&map->by_normal_form, name_hash(name, map->table_seed));
    uint32_t others = 0;
    for (const uint32_t *known; (known = table_next(&search));) {
        if (word_spells(name, map_text(map, map->spellings.at[*known].name))) {
            map->spellings.at[*known].contested |= is_contested(space);
            return true;
        }
        if (++others == NAME_FORMS_MAX)
            return true;
    }
    const struct spelling spelling = {(map_string)(text - map->strings.at), is_contested(space)};
    return ARRAY_PUSH(&map->spellings, spelling) &&
           table_add(&map->by_normal_form, search.hash, map->spellings.count - 1);
}

static uint32_t find_in_other_form(const koma_map *map, enum name_space space, uint32_t scene,
                                   struct word name)
{
    uint32_t found = NONE;
    struct table_search search =
        table_search(&map->by_normal_form, name_hash(name, map->table_seed));
    for (const uint32_t *index; (index = table_next(&search));) {
        const struct spelling *spelling = &map->spellings.at[*index];
        const char *known = map_text(map, spelling->name);
        /* A spelling that is declared means only what it was declared as. */
        if (spelling->contested && is_contested(space) && word_spells(name, known))
            return NONE;
        if (names_equal(name, word_of(known))) {
            const uint32_t other = find_as_spelt(map, space, scene, word_of(known));
            found = other < found ? other : found;
        }
    }
    return found;
}

uint32_t map_find(const koma_map *map, enum name_space space, uint32_t scene, const char *name,
                  size_t length)
{
    const struct word word = {name, length};
    /* The player is in every scene, and its name is a keyword. */
    if ((space == NAME_ACTOR || space == NAME_TAG) && word_is(word, "player"))
        return space == NAME_ACTOR ? FIRST_PLAYER : PLAYER_TAG;
    const uint32_t found = find_as_spelt(map, space, scene, word);
    return found != NONE || map->spellings.count == 0 ? found
                                                      : find_in_other_form(map, space, scene, word);
}

static bool find_number(const void *owner, struct word name, struct number_text *digits)
{
    const koma_map *map = owner;
    const uint32_t constant = map_find(map, NAME_CONST, NONE, name.text, name.length);
    if (constant == NONE)
        return false;
    const struct value value = map->constants.at[constant].initial;
    *digits = value_is(value, ONLY(VALUE_WHOLE) | ONLY(VALUE_FRACTION))
                  ? number_format(value_decimal(value))
                  : (struct number_text){0};
    return true;
}

struct number_names map_number_names(const koma_map *map)
{
    return (struct number_names){find_number, map};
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
