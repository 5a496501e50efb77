#include "core/save/reader.h"

#include "core/map/tiles.h"

enum {
    COORDINATE_MAX = SCENE_SIDE_MAX_TILES * KOMA_TILE + STRAY_MAX
};

const char *const FACT_NAMES[STATE_FACT_KINDS] = {
#define FACT_NAME(kind, name, read) [kind] = (name),
    FACT_TABLE(FACT_NAME)
#undef FACT_NAME
};

bool reader_init(struct fact_reader *reader, koma_world *world, bool whole)
{
    *reader = (struct fact_reader){
        .world = world,
        .sim = &world->sim,
        .map = world->sim.map,
        .whole = whole,
        .outlines = {.map = world->sim.map, .program = world->sim.map->program}};
    return placement_index_init(&reader->placements, reader->map);
}

void moment_free(struct moment_facts *moment)
{
    buffer_free(&moment->carried);
    for (bookmark_array *known = moment->bookmarks; known < moment->bookmarks + 2; known++) {
        for (uint32_t i = 0; i < known->count; i++)
            ARRAY_FREE(&known->at[i].resumption.frames);
        ARRAY_FREE(known);
    }
    table_free(&moment->threads);
    ARRAY_FREE(&moment->player_touch_lines);
    shared_reader_free(&moment->shared);
    *moment = (struct moment_facts){0};
}

void reader_free(struct fact_reader *reader)
{
    placement_index_free(&reader->placements);
    moment_free(&reader->moment);
    outlines_free(&reader->outlines);
    ARRAY_FREE(&reader->bookmark.places);
    ARRAY_FREE(&reader->registers);
    table_free(&reader->counted_handlers);
}

static bool can_be_carried(enum fact_kind kind)
{
    return (kind >= FACT_VAR && kind <= FACT_SCENE) || kind == FACT_BOOKMARK || kind == FACT_THREAD;
}

static bool read_kind_and_rest(struct fact_reader *reader)
{
    static bool (*const READERS[STATE_FACT_KINDS])(struct fact_reader *) = {
#define FACT_READER(kind, name, read) [kind] = (read),
        FACT_TABLE(FACT_READER)
#undef FACT_READER
    };
    struct words *words = &reader->words;
    uint32_t kind;
    if (!words_keyword(words, words_next(words), "fact", FACT_NAMES,
                       reader->whole ? STATE_FACT_KINDS : FACT_KINDS, &kind))
        return false;
    if (reader->was_carried && !can_be_carried((enum fact_kind)kind))
        return words_fail(words, words_rest(words), "no such fact is carried along");
    const char *start = words->at;
    if (READERS[kind](reader))
        return words_end(words);
    if (!reader_forgives(reader))
        return false;
    struct buffer *carried = reader_carry(reader, (enum fact_kind)kind);
    reader_carry_words(reader, (struct word){start, (size_t)(line_end(&words->line) - start)});
    buffer_text(carried, "\n");
    return true;
}

/* One about a seat that the map lacks is left out. */
bool fact_read(struct fact_reader *reader)
{
    struct words *words = &reader->words;
    uint32_t player = FIRST_PLAYER;
    if (reader->whole && !words_done(words) && *words->at == '@') {
        words->at++;
        if (!read_seat(reader, words_next(words), &player))
            return reader_drops(reader);
    }
    reader->sim->selected = player;
    const bool read = read_kind_and_rest(reader);
    reader->sim->selected = FIRST_PLAYER;
    assert(!reader->misfit);
    return read;
}

bool reader_misfit(struct fact_reader *reader, struct word word, const char *what)
{
    if (!(reader->whole || (reader->is_kept && reader->in_list)) || word.length == 0)
        return words_unknown(&reader->words, word, what, NULL);
    reader->misfit = true;
    return false;
}

bool reader_forgives(struct fact_reader *reader)
{
    const bool misfit = reader->misfit;
    reader->misfit = false;
    return misfit;
}

bool reader_drops(struct fact_reader *reader)
{
    words_rest(&reader->words);
    return reader_forgives(reader);
}

bool reader_allocated(const struct fact_reader *reader, bool allocated)
{
    return report_allocated(reader->words.report, allocated);
}

struct buffer *reader_carry(struct fact_reader *reader, enum fact_kind kind)
{
    struct buffer *carried = &reader->moment.carried;
    /* A bookmark only serves its threads. */
    reader->moment.carried_count += kind != FACT_BOOKMARK;
    buffer_text(carried, "carried ");
    if (reader->sim->selected != FIRST_PLAYER)
        buffer_format(carried, "@%u ", reader->sim->selected + 1);
    buffer_text(carried, FACT_NAMES[kind]);
    return carried;
}

bool read_name(struct fact_reader *reader, struct word name, enum name_space space, uint32_t *index)
{
    static const char *const NOUNS[NAME_SPACE_COUNT] = {
        [NAME_SCENE] = "scene",      [NAME_KIND] = "kind",     [NAME_VAR] = "variable",
        [NAME_OWN_VAR] = "variable", [NAME_SPRITE] = "sprite",
    };
    *index = map_find(reader->map, space, NONE, name.text, name.length);
    return *index != NONE || reader_misfit(reader, name, NOUNS[space]);
}

bool take_name(struct fact_reader *reader, enum name_space space, uint32_t *index)
{
    return read_name(reader, words_next(&reader->words), space, index);
}

bool read_whole(const struct words *words, struct word word, int32_t *value)
{
    return words_integer(words, word, "value", INT32_MIN, INT32_MAX, value);
}

bool read_count(const struct words *words, struct word word, uint32_t most, uint32_t *count)
{
    uint64_t number;
    if (!words_unsigned(words, word, "number", &number))
        return false;
    *count = (uint32_t)number;
    return number <= most || words_fail(words, word, "this number may be at most %u", most);
}

bool read_position(const struct words *words, struct word word, koma_vec *at)
{
    struct word x;
    koma_vec read;
    word_split(&word, ',', &x);
    if (!words_fixed(words, x, "x", -COORDINATE_MAX, COORDINATE_MAX, &read.x) ||
        !words_fixed(words, word, "y", -COORDINATE_MAX, COORDINATE_MAX, &read.y))
        return false;
    *at = read;
    return true;
}

bool read_dir(const struct words *words, struct word word, koma_fixed *dir)
{
    return words_fixed(words, word, "direction", 0, TURN - 1, dir);
}

bool read_tile(struct fact_reader *reader, struct word word, uint32_t scene, koma_vec *tile)
{
    const struct scene *grid = &reader->map->scenes.at[scene];
    const koma_vec size = reader->whole ? (koma_vec){SCENE_SIDE_MAX_TILES, SCENE_SIDE_MAX_TILES}
                                        : (koma_vec){grid->columns, grid->rows};
    struct word column;
    word_split(&word, ',', &column);
    return words_integer(&reader->words, column, "column", 0, size.x - 1, &tile->x) &&
           words_integer(&reader->words, word, "row", 0, size.y - 1, &tile->y) &&
           (scene_has_tile(grid, *tile) || reader_misfit(reader, word, "tile"));
}

bool take_members(struct fact_reader *reader, struct members members, void *object)
{
    while (!words_done(&reader->words))
        if (!members_read(members, &reader->words, words_next(&reader->words), object))
            return false;
    return true;
}

bool setting_is(struct word *setting, const char *key)
{
    struct word value = *setting;
    struct word name;
    if (!word_split(&value, '=', &name) || !word_is(name, key))
        return false;
    *setting = value;
    return true;
}
