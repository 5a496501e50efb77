/* The statements of a map, and the passes over them. */
#include "core/load/load.h"

#include <string.h>
#include <xxhash.h>

#include "core/base/file.h"
#include "core/load/loader.h"

enum {
    FORMAT_VERSION = 1
};

/* What may follow a statement's line. */
enum statement_body {
    BODY_NONE,
    BODY_ROWS,
    BODY_BLOCK,
};

struct map_statement {
    const char *keyword;
    enum statement_body body;
    void (*read[PASS_COUNT])(struct loader *loader);
};

enum statement_index {
    ACTOR,
    SCENE,
    KIND,
    FRAME,
    PAINT,
    ON,
};

static const struct map_statement STATEMENTS[] = {
    [ACTOR] = {"actor", BODY_NONE, {[PASS_PLACE] = actors_place, [PASS_ACTORS] = actors_read}},
    [SCENE] = {"scene", BODY_ROWS, {[PASS_PLACE] = scenes_place, [PASS_ACTORS] = scenes_read}},
    [KIND] =
        {"kind",
         BODY_NONE,
         {[PASS_DECLARE] = actors_declare_kind, [PASS_KINDS] = actors_read_kind, owner_open_kind}},
    [FRAME] = {"frame", BODY_ROWS, {[PASS_DECLARE] = art_read_frame}},
    [PAINT] = {"paint", BODY_ROWS, {[PASS_DECLARE] = art_read_paint}},
    [ON] = {"on", BODY_BLOCK, {[PASS_ACTORS] = blocks_note_handler}},
    {"var", BODY_NONE, {[PASS_DECLARE] = vars_declare, [PASS_ACTORS] = vars_read}},
    {"const", BODY_NONE, {[PASS_NAMED] = constants_declare, [PASS_ACTORS] = constants_note}},
    {"player",
     BODY_NONE,
     {[PASS_DECLARE] = actors_declare_player,
      [PASS_KINDS] = actors_read_default_player,
      actors_read_player}},
    {"marker", BODY_NONE, {[PASS_PLACE] = scenes_place_marker}},
    {"tile", BODY_ROWS, {[PASS_DECLARE] = art_read_tile, [PASS_ACTORS] = owner_open_tile}},
    {"sprite", BODY_ROWS, {[PASS_DECLARE] = sprites_read}},
    {"picture", BODY_ROWS, {[PASS_DECLARE] = sprites_read}},
    {"particles", BODY_ROWS, {[PASS_DECLARE] = sprites_read_particles}},
    {"backdrop", BODY_NONE, {[PASS_PLACE] = looks_read_backdrop}},
    {"color", BODY_NONE, {[PASS_NAMED] = art_read_color}},
    {"players", BODY_NONE, {[PASS_DECLARE] = actors_declare_seats}},
    {"button", BODY_NONE, {[PASS_DECLARE] = buttons_declare}},
    {"ink", BODY_NONE, {[PASS_DECLARE] = art_read_ink}},
    {"title", BODY_ROWS, {[PASS_DECLARE] = art_read_title}},
    {"script",
     BODY_BLOCK,
     {[PASS_DECLARE] = blocks_declare_script, [PASS_ACTORS] = blocks_note_script}},
    {"status", BODY_NONE, {[PASS_ACTORS] = blocks_note_status}},
    {"text", BODY_NONE, {[PASS_ACTORS] = blocks_note_readout}},
    {"bar", BODY_NONE, {[PASS_ACTORS] = blocks_note_readout}},
    {"icons", BODY_NONE, {[PASS_ACTORS] = blocks_note_readout}},
};

static const char *const BLOCK_OPENERS[] = {"if", "while", "for", "choose"};

static const struct map_statement *find_statement(struct word keyword)
{
    for (size_t i = 0; i < LENGTH(STATEMENTS); i++)
        if (word_is(keyword, STATEMENTS[i].keyword))
            return &STATEMENTS[i];
    return NULL;
}

/* Reports an unknown keyword, and yields the statement that was likely meant, or NULL. Reading on
 * as that statement spares the author the mistakes that would follow from skipping it. */
static const struct map_statement *guess_statement(const struct loader *loader, struct word keyword)
{
    struct nearest nearest = nearest_to(keyword.text, keyword.length);
    for (size_t i = 0; i < LENGTH(STATEMENTS); i++)
        nearest_offer(&nearest, STATEMENTS[i].keyword);
    if (loader->pass == PASS_DECLARE) {
        if (word_is(keyword, "end"))
            words_fail(&loader->words, keyword, "this 'end' has no 'on' or 'script' to close");
        else if (*keyword.text == '#')
            words_fail(&loader->words, keyword, "a row starts with |, and a comment with //");
        else
            words_unknown(&loader->words, keyword, "statement", nearest.best);
    }
    return nearest.best ? find_statement(word_of(nearest.best)) : NULL;
}

/* Goes past the block's `end`, or else up to the statement that shows it to be missing. */
static void skip_block(struct loader *loader)
{
    uint32_t depth = 1;
    const struct map_statement *outsider = NULL;
    struct lines ahead = loader->lines;
    struct line line;
    for (; depth > 0 && lines_next(&ahead, &line); loader->lines = ahead) {
        struct words words = words_of(&line, loader->report);
        struct word first = words_next(&words);
        outsider = find_statement(first);
        if (outsider)
            break;
        first.length = word_name_length(first);
        depth += word_find(first, BLOCK_OPENERS, LENGTH(BLOCK_OPENERS)) != NONE;
        depth -= word_is(first, "end");
    }
    if (depth == 0 || loader->pass != PASS_DECLARE)
        return;
    if (outsider)
        loader_fail(loader, "an 'end' is missing before line %u, as '%s' cannot stand in a block",
                    ahead.place.line, outsider->keyword);
    else
        loader_fail(loader, "an 'end' is missing between here and the end of the file");
}

static void read_statement(struct loader *loader, const struct map_statement *statement)
{
    const ptrdiff_t index = statement - STATEMENTS;
    if (loader->pass == PASS_DECLARE && index != FRAME && index != PAINT)
        art_close_owner(loader);
    if (loader->pass == PASS_ACTORS && index == SCENE)
        scenes_close(loader);
    loader->scene += index == SCENE;
    loader->kind += index == KIND;

    if (statement->body == BODY_BLOCK)
        skip_block(loader);
    if (statement->read[loader->pass] && !loader->report->stopped)
        statement->read[loader->pass](loader);
    if (loader->pass == PASS_ACTORS && index == ON && !loader->report->stopped)
        warn_if_strayed(loader);
}

static void run_pass(struct loader *loader, enum pass pass, struct lines lines)
{
    loader->pass = pass;
    loader->lines = lines;
    loader->scene = NONE;
    loader->kind = PLAYER_KIND;
    bool rows_expected = false;
    struct line line;
    while (loader->before = loader->lines,
           !loader->report->stopped && lines_next(&loader->lines, &line)) {
        if (line_row(&line)) {
            if (!rows_expected && pass == PASS_DECLARE)
                report_add(loader->report, KOMA_MALFORMED, line.place,
                           "this row follows no scene, tile, sprite, frame or paint");
            rows_expected = true;
            continue;
        }
        if (!line_has_content(&line))
            continue;
        loader->words = words_of(&line, loader->report);
        loader->words.numbers = map_number_names(loader->map);
        const struct word keyword = words_next(&loader->words);
        const struct map_statement *statement = find_statement(keyword);
        if (!statement)
            statement = guess_statement(loader, keyword);
        rows_expected = !statement || statement->body == BODY_ROWS;
        if (statement)
            read_statement(loader, statement);
    }
}

/* Leaves `lines` after the header. */
static bool read_header(struct lines *lines, struct report *report)
{
    struct line line;
    do {
        if (!lines_next(lines, &line))
            return report_add(report, KOMA_MALFORMED, (struct place){lines->place.file, 1, 0},
                              "the file is empty; a map begins with 'koma-map %d'", FORMAT_VERSION);
    } while (!line_has_content(&line));
    struct words header = words_of(&line, report);
    return words_header(&header, "koma-map", FORMAT_VERSION);
}

/* Comes before all else, since text in the wrong encoding would give misleading mistakes. */
static bool check_text(struct lines lines, struct report *report)
{
    bool is_text = true;
    for (struct line line; !report->stopped && lines_next(&lines, &line);) {
        if (line.place.line > MAP_MAX_LINES)
            return report_add(report, KOMA_OVER_LIMIT, line.place,
                              "too many lines: the limit is %d", MAP_MAX_LINES);
        is_text &= line_check(&line, report);
    }
    return is_text;
}

static void finish(struct loader *loader)
{
    koma_map *map = loader->map;
    if (map->scenes.count == 0) {
        report_add(loader->report, KOMA_MALFORMED, loader->lines.place,
                   "the map has no scene; add 'scene NAME' and its rows");
        return;
    }
    scenes_close(loader);
    tags_finish(loader);
    loader_close_space(loader, NAME_OWN_VAR);
    for (uint32_t id = 0; id < map->seat_count; id++)
        map->placements.at[id] = map->scenes.at[0].player;
    for (uint32_t symbol = 0; symbol < TILE_SYMBOLS; symbol++)
        if (map->tiles[symbol].handlers.count)
            map->tile_flags[symbol] |= TILE_TOUCHABLE;
    if (!loader->report->stopped)
        blocks_compile(loader);
}

static void read_source(koma_map *map, struct report *report, struct report *warnings)
{
    const struct lines all = lines_of(map->source, map->source_size, map->name);
    struct lines body = all;
    if (!read_header(&body, report) || !check_text(all, report))
        return;

    struct report ignored = {0};
    struct loader loader = {.map = map,
                            .report = report,
                            .warnings = warnings ? warnings : &ignored,
                            .art_owner = {.paintable = NONE}};
    tags_start(&loader);
    actors_start(&loader);
    run_pass(&loader, PASS_NAMED, body);
    loader_close_space(&loader, NAME_COLOR);
    loader_close_space(&loader, NAME_CONST);
    run_pass(&loader, PASS_DECLARE, body);
    art_finish(&loader);
    actors_check_symbols(&loader);
    run_pass(&loader, PASS_PLACE, body);
    for (enum name_space space = 0; (int)space < NAME_SPACE_COUNT; space++)
        if (space != NAME_TAG && space != NAME_CONST)
            loader_close_space(&loader, space);
    run_pass(&loader, PASS_KINDS, body);
    run_pass(&loader, PASS_ACTORS, body);
    if (!report->stopped)
        finish(&loader);

    ARRAY_FREE(&loader.blocks);
    table_free(&loader.texts);
    table_free(&loader.traits);
    table_free(&loader.unnamed);
}

/* Takes `source` for its own, whether or not it succeeds. */
static koma_map *map_from(char *source, size_t size, const koma_map_def *def, struct report *report,
                          struct report *warnings)
{
    koma_map *map = calloc(1, sizeof *map);
    if (!map) {
        free(source);
        report_no_memory(report);
        return NULL;
    }
    map->source = source;
    map->source_size = size;
    map->table_seed = XXH3_64bits(source, size);
    map->name = strdup(def->path ? def->path : "");
    map->rules = def->rules;
    map->art = calloc(1, sizeof *map->art);

    const uint32_t found_before = report->found;
    if (report_allocated(report, map->name && map->art && ARRAY_PUSH(&map->strings, '\0'))) {
        map->art->title.picture = NONE;
        read_source(map, report, warnings);
    }
    if (report->found == found_before && !report->stopped)
        return map;
    koma_map_destroy(map);
    return NULL;
}

static char *copy_source(const char *text, size_t size, const char *name, struct report *report)
{
    if (size > MAP_MAX_BYTES) {
        report_add(report, KOMA_OVER_LIMIT, (struct place){.file = name},
                   "the map has %zu bytes, and the limit is %d", size, MAP_MAX_BYTES);
        return NULL;
    }
    char *source = malloc(size + 1);
    if (!report_allocated(report, source != NULL))
        return NULL;
    array_copy(source, text, size);
    source[size] = '\0';
    return source;
}

static char *read_file(const char *path, size_t *size, struct report *report)
{
    koma_error error;
    if (!path) {
        report_add(report, KOMA_BAD_ARGUMENT, (struct place){0}, "a map needs a path or a text");
        return NULL;
    }
    char *source = file_read(path, MAP_MAX_BYTES, size, &error);
    if (!source)
        report_add(report, error.status, (struct place){.file = path}, "%s", error.message);
    return source;
}

koma_map *map_create(const koma_map_def *def, struct report *report, struct report *warnings)
{
    if (def->rules && !rules_check(def->rules, def->path, report))
        return NULL;
    size_t size = def->text && def->size == 0 ? strlen(def->text) : def->size;
    char *source = def->text ? copy_source(def->text, size, def->path, report)
                             : read_file(def->path, &size, report);
    return source ? map_from(source, size, def, report, warnings) : NULL;
}

koma_map *koma_map_create(const koma_map_def *def, koma_error *error)
{
    struct report report = report_into(error, 1);
    return map_create(def, &report, NULL);
}

koma_map *koma_map_load(const char *path, koma_error *error)
{
    return koma_map_create(&(koma_map_def){.path = path}, error);
}

koma_map *koma_map_parse(const char *text, size_t size, const char *name, koma_error *error)
{
    return koma_map_create(&(koma_map_def){.path = name, .text = size ? text : "", .size = size},
                           error);
}
