/* What loads, but is unlikely to do what its author meant. */
#include "core/base/unicode.h"
#include "core/load/loader.h"

/* ---- Art ---- */

/* An emoji sequence counts as its first character, made two columns wide. */
static int32_t count_columns(struct word text)
{
    int32_t columns = 0;
    int32_t last_width = 0;
    int32_t last = 0;
    while (text.length > 0) {
        const int32_t code = word_take_character(&text);
        const bool joins = (last == ZERO_WIDTH_JOINER && unicode_is_pictograph(code)) ||
                           (unicode_is_skin_tone(code) && last_width > 0) ||
                           code == EMOJI_SELECTOR ||
                           (unicode_is_flag_letter(code) && unicode_is_flag_letter(last));
        const int32_t width = joins ? 2 - last_width : max32(unicode_width(code), 0);
        columns += width;
        last_width = joins ? 2 : width > 0 ? width : last_width;
        last = joins ? 0 : code;
    }
    return columns;
}

void warn_if_too_wide(const struct loader *loader, const struct words *row, struct word text,
                      int32_t most)
{
    const int32_t columns = count_columns(text);
    if (columns > most)
        report_add(loader->warnings, KOMA_MALFORMED, row->line.place,
                   "this row is %d columns wide, and a tile shows only the first %d", columns,
                   most);
}

/* ---- Handlers ---- */

/* What the words of a handler's body say about whom it was meant for. */
struct clues {
    bool uses_its_actor;
    bool accumulates; /* by +=, -= or `push`, which makes sense once for each actor */
};

/* Takes the next name, wherever it stands: a text's {values} count too. */
static struct word take_any_name(struct word *rest)
{
    while (rest->length > 0 && word_name_length(*rest) == 0)
        *rest = (struct word){rest->text + 1, rest->length - 1};
    const struct word name = {rest->text, word_name_length(*rest)};
    *rest = (struct word){rest->text + name.length, rest->length - name.length};
    return name;
}

static void read_clues(const koma_map *map, struct words words, struct clues *clues)
{
    struct word rest = words_rest(&words);
    for (size_t i = 1; i < rest.length; i++)
        clues->accumulates |=
            rest.text[i] == '=' && (rest.text[i - 1] == '+' || rest.text[i - 1] == '-');
    const struct word verb = take_any_name(&rest);
    clues->accumulates |= word_is(verb, "push");
    clues->uses_its_actor |= word_is(verb, "call");
    /* A spawn with no place starts from its actor. */
    bool spawns_here = word_is(verb, "spawn");
    for (struct word name = verb; name.length > 0; name = take_any_name(&rest)) {
        spawns_here &= !word_is(name, "at");
        clues->uses_its_actor |= word_is(name, "self") || word_is(name, "other") ||
                                 (rest.length > 0 && *rest.text == '(' &&
                                  map_find(map, NAME_SCRIPT, NONE, name.text, name.length) != NONE);
    }
    clues->uses_its_actor |= spawns_here;
}

static struct clues find_clues(const struct loader *loader)
{
    struct clues clues = {0};
    struct lines lines = loader->before;
    lines.end = loader->lines.at;
    for (struct line line; lines_next(&lines, &line);)
        if (line_has_content(&line))
            read_clues(loader->map, words_of(&line, NULL), &clues);
    return clues;
}

/* Whether the grids place none of the kind, and no line but its own names it. */
static bool is_unused(const koma_map *map, uint32_t kind, uint32_t placed)
{
    const char *name = map_name(map, NAME_KIND, kind);
    return placed == 0 && !map->rules && word_is_ascii(word_of(name)) &&
           !strstr(strstr(map->source, name) + 1, name);
}

static uint32_t count_placed(const koma_map *map, uint32_t kind)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->placements.count; i++)
        count += map->placements.at[i].traits == kind;
    return count;
}

/* A handler that makes no use of its actor is suspect if it is for a button, if the kind has come
 * between a scene and its handlers, or if it would run for several actors or for none. */
static bool has_strayed(const struct loader *loader)
{
    const koma_map *map = loader->map;
    struct words header = loader->words;
    const struct word trigger = words_next(&header);
    const struct word argument = words_next(&header);
    const struct clues clues = find_clues(loader);
    if (clues.uses_its_actor)
        return false;
    if (word_is(trigger, "press") || word_is(trigger, "release"))
        return true;
    if (word_is(trigger, "touch"))
        return map_find(map, NAME_KIND, NONE, argument.text, argument.length) == loader->kind;
    if (!word_is(trigger, "start") && !word_is(trigger, "every"))
        return false;
    const uint32_t placed = count_placed(map, loader->kind);
    return is_unused(map, loader->kind, placed) ||
           (!clues.accumulates && (loader->scene != NONE || placed > 1));
}

void warn_if_strayed(struct loader *loader)
{
    /* Each check may cost a pass over the whole map. */
    enum {
        CHECKS_MAX = 256
    };
    const koma_map *map = loader->map;
    if (!loader->warnings->capacity || loader->kind == PLAYER_KIND ||
        loader->owner.handlers != &map->kinds.at[loader->kind].handlers ||
        loader->stray_checks++ >= CHECKS_MAX || !*map_name(map, NAME_KIND, loader->kind) ||
        !has_strayed(loader))
        return;
    report_add(loader->warnings, KOMA_MALFORMED, loader->words.line.place,
               "this handler belongs to the kind '%s' above it, so it runs once for each actor of "
               "that kind, yet never uses 'self'; if it is for the scene or the player, move it up "
               "to there",
               map_name(map, NAME_KIND, loader->kind));
}
