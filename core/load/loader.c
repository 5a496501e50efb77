/* What the readers of all statements need: errors, rows, strings and names. */
#include "core/load/loader.h"

#include <string.h>
#include <xxhash.h>

static const char *const SPACE_NOUNS[NAME_SPACE_COUNT] = {
    [NAME_SCENE] = "scene",      [NAME_ACTOR] = "actor",   [NAME_MARKER] = "marker",
    [NAME_KIND] = "kind",        [NAME_TAG] = "tag",       [NAME_VAR] = "variable",
    [NAME_OWN_VAR] = "variable", [NAME_SPRITE] = "sprite", [NAME_SCRIPT] = "script",
    [NAME_COLOR] = "colour",     [NAME_BUTTON] = "button", [NAME_CONST] = "constant",
};

bool loader_fail(struct loader *loader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add_v(loader->report, KOMA_MALFORMED, loader->words.line.place, format, arguments);
    va_end(arguments);
    return false;
}

bool loader_has_room(struct loader *loader, size_t count, size_t limit, const char *what)
{
    return count < limit || report_add(loader->report, KOMA_OVER_LIMIT, loader->lines.place,
                                       "too many %s: the limit is %zu", what, limit);
}

bool loader_next_row(struct loader *loader, struct words *row, struct word *text)
{
    struct lines ahead = loader->lines;
    struct line line;
    do {
        if (loader->report->stopped || !lines_next(&ahead, &line))
            return false;
    } while (!line_has_content(&line));
    const char *start = line_row(&line);
    if (!start)
        return false;
    loader->lines = ahead;
    *row = words_of(&line, loader->report);
    *text = word_trimmed((struct word){start, (size_t)(line_end(&line) - start)});
    return true;
}

map_string loader_store(struct loader *loader, struct word text)
{
    koma_map *map = loader->map;
    const map_string string = map->strings.count;
    if (text.length == 0 ||
        !report_allocated(loader->report, ARRAY_RESIZE(&map->strings, string + text.length + 1)))
        return 0;
    memcpy(map->strings.at + string, text.text, text.length);
    map->strings.at[string + text.length] = '\0';
    return string;
}

map_string loader_store_text(struct loader *loader, struct word quoted)
{
    if (quoted.length > TEXT_MAX_BYTES)
        return words_fail(&loader->words, (struct word){quoted.text, 0},
                          "this text has %zu bytes, and the limit is %d", quoted.length,
                          TEXT_MAX_BYTES);
    char text[TEXT_MAX_BYTES + 1];
    const size_t length = word_unescape(quoted, text);
    text[length] = '\0';

    const uint32_t hash = (uint32_t)XXH3_64bits_withSeed(text, length, loader->map->table_seed);
    struct table_search search = table_search(&loader->texts, hash);
    for (const map_string *known; (known = table_next(&search));)
        if (strcmp(map_text(loader->map, *known), text) == 0)
            return *known;
    const map_string string = loader_store(loader, (struct word){text, length});
    report_allocated(loader->report, table_add(&loader->texts, hash, string));
    return string;
}

static bool name_is_free(struct loader *loader, enum name_space space, struct word name)
{
    const struct words *words = &loader->words;
    const bool is_variable = space == NAME_VAR || space == NAME_OWN_VAR || space == NAME_CONST;
    const bool in_expressions =
        space == NAME_VAR || space == NAME_CONST || space == NAME_ACTOR || space == NAME_MARKER;
    if (is_variable && word_name_length(name) < name.length)
        return words_fail(words, name, "the hyphen in '%.*s' would read as a minus; use _",
                          WORD_ARGS(name));
    if ((in_expressions && name_is_reserved(name.text, name.length)) ||
        (space == NAME_KIND && word_is(name, "player")))
        return words_fail(words, name, "'%.*s' is a reserved word; choose another name",
                          WORD_ARGS(name));
    if (map_find(loader->map, space, loader->scene, name.text, name.length) != NONE)
        return words_fail(words, name, "the %s '%.*s' is declared twice", SPACE_NOUNS[space],
                          WORD_ARGS(name));
    return true;
}

map_string loader_new_name(struct loader *loader, enum name_space space, struct word name)
{
    if (memchr(name.text, '=', name.length))
        name.length = 0;
    if (!words_name(&loader->words, name, SPACE_NOUNS[space]) || !name_is_free(loader, space, name))
        return 0;
    return loader_store(loader, name);
}

void loader_declare(struct loader *loader, enum name_space space, uint32_t index)
{
    if (*map_name(loader->map, space, index))
        report_allocated(loader->report, map_index_name(loader->map, space, loader->scene, index));
}

void loader_close_space(struct loader *loader, enum name_space space)
{
    for (uint32_t i = 0; i < map_count(loader->map, space) && !loader->report->stopped; i++)
        report_allocated(loader->report, map_index_spelling(loader->map, space, i));
}

bool loader_find(struct loader *loader, const struct settings *settings, enum setting key,
                 enum name_space space, uint32_t *index)
{
    if (!settings_has(settings, key))
        return false;
    const struct word name = settings->values[key];
    /* Above the first scene, an actor's name can only mean one in the first. */
    const uint32_t scene = loader->scene == NONE ? 0 : loader->scene;
    const uint32_t found = map_find(loader->map, space, scene, name.text, name.length);
    if (found == NONE)
        return words_unknown(settings->words, name, SPACE_NOUNS[space],
                             map_nearest(loader->map, space, scene, name.text, name.length));
    *index = found;
    return true;
}

bool loader_sprite(struct loader *loader, const struct settings *settings, enum setting key,
                   uint16_t *sprite)
{
    uint32_t index = 0;
    if (!loader_find(loader, settings, key, NAME_SPRITE, &index))
        return false;
    *sprite = (uint16_t)index;
    return true;
}

bool loader_symbol(struct loader *loader, struct word word, const char *what, uint8_t *symbol)
{
    if (word.length == 0)
        return words_unknown(&loader->words, word, what, NULL);
    if (word.length == 3 && word.text[0] == '"' && word.text[2] == '"')
        word = (struct word){word.text + 1, 1};
    if (word.length > 1 || *word.text < ' ' || *word.text > '~')
        return words_fail(&loader->words, word, "the %s must be one ASCII character, not '%.*s'",
                          what, WORD_ARGS(word));
    *symbol = (uint8_t)*word.text;
    return true;
}
