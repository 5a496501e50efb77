/* koma_coverage.h. A world only adds to counters, and all else is worked out here. */
#include "core/koma_coverage.h"

#include "core/base/buffer.h"
#include "core/world/script_use.h"
#include "core/world/world.h"

/* Where an item's hits and text are kept. */
struct item_source {
    uint32_t counter;
    uint32_t text; /* an offset into `strings` */
};

struct map_counts {
    struct buffer source;
    struct buffer strings; /* the map's name comes first */
    ARRAY(koma_covered_item) items;
    ARRAY(struct item_source) item_sources;
    /* One for each scene, and then for each statement. Worlds point into it, so it never grows. */
    ARRAY(uint32_t) counters;
    uint32_t scene_count;
};

struct koma_coverage {
    ARRAY(struct map_counts) maps;
};

koma_coverage *koma_coverage_create(void)
{
    return calloc(1, sizeof(koma_coverage));
}

static void counts_free(struct map_counts *counts)
{
    buffer_free(&counts->source);
    buffer_free(&counts->strings);
    ARRAY_FREE(&counts->items);
    ARRAY_FREE(&counts->item_sources);
    ARRAY_FREE(&counts->counters);
}

void koma_coverage_destroy(koma_coverage *coverage)
{
    if (!coverage)
        return;
    for (uint32_t i = 0; i < coverage->maps.count; i++)
        counts_free(&coverage->maps.at[i]);
    ARRAY_FREE(&coverage->maps);
    free(coverage);
}

/* ---- Listing a map's items ---- */

/* Running out of memory is noted in `strings`. */
static void add_item(struct map_counts *counts, koma_covered_item item, uint32_t counter,
                     const char *keyword, struct word text)
{
    const struct item_source source = {counter, counts->strings.bytes.count};
    buffer_text(&counts->strings, keyword);
    buffer_add(&counts->strings, text.text, text.length);
    buffer_add(&counts->strings, "", 1);
    counts->strings.failed |=
        !ARRAY_PUSH(&counts->items, item) || !ARRAY_PUSH(&counts->item_sources, source);
}

/* A script that is only displayed runs when a frame is drawn, so no tick could ever count it. The
 * rest goes by the source, where a plain `else` is easy to tell from an `else if`. */
static bool is_counted(const struct program *program, const script_use_array *uses,
                       uint32_t statement)
{
    const uint32_t script = program->statements.at[statement].script;
    if (script != NONE && uses->at[script] == SCRIPT_DISPLAYED)
        return false;
    const struct word source = program->sources.at[statement];
    return !word_is(source, "end") && !word_is(source, "else");
}

/* The last line with content above a script's first statement is its `script` line. Scripts are
 * numbered in the file's order, so one pass of `lines` serves them all. */
static uint32_t line_above(struct lines *lines, uint32_t first_line)
{
    uint32_t above = first_line;
    for (struct line line; lines_next(lines, &line) && line.place.line < first_line;)
        above = line_has_content(&line) ? line.place.line : above;
    return above;
}

static void list_blocks(struct map_counts *counts, const koma_map *map,
                        const script_use_array *uses)
{
    const struct program *program = map->program;
    for (uint32_t i = 0; i < program->handlers.count; i++) {
        const struct handler *handler = &program->handlers.at[i];
        if (is_counted(program, uses, handler->first))
            add_item(counts,
                     (koma_covered_item){.kind = KOMA_COVERED_HANDLER, .line = handler->line},
                     counts->scene_count + handler->first, "on ", word_trimmed(handler->event));
    }
    struct lines lines = lines_of(map->source, map->source_size, NULL);
    for (uint32_t i = 0; i < program->scripts.count; i++) {
        const uint32_t first = program->scripts.at[i].first;
        const uint32_t line = line_above(&lines, program->statements.at[first].line);
        if (is_counted(program, uses, first))
            add_item(counts, (koma_covered_item){.kind = KOMA_COVERED_SCRIPT, .line = line},
                     counts->scene_count + first, "script ",
                     word_of(map_name(map, NAME_SCRIPT, i)));
    }
}

/* Until the counters are zeroed, an option's holds the item of its `choose`. */
static void list_lines(struct map_counts *counts, const struct program *program,
                       const script_use_array *uses)
{
    uint32_t *choices = counts->counters.at + counts->scene_count;
    for (uint32_t i = 0; i < program->statements.count; i++) {
        const struct statement *statement = &program->statements.at[i];
        koma_covered_item item = {.kind = KOMA_COVERED_LINE, .line = statement->line};
        if (statement->verb == VERB_CHOOSE) {
            item.kind = KOMA_COVERED_CHOICE;
            choices[statement->branch] = counts->items.count;
        } else if (statement->verb == VERB_OPTION) {
            item.kind = KOMA_COVERED_OPTION;
            item.choice = choices[statement->branch] = choices[i];
        }
        if (is_counted(program, uses, i))
            add_item(counts, item, counts->scene_count + i, "", program->sources.at[i]);
    }
}

static bool list_items(struct map_counts *counts, const koma_map *map)
{
    *counts = (struct map_counts){.scene_count = map->scenes.count};
    buffer_add(&counts->source, map->source, map->source_size);
    buffer_add(&counts->strings, map->name, strlen(map->name) + 1);
    if (!ARRAY_RESIZE(&counts->counters, map->scenes.count + map->program->statements.count))
        return false;
    for (uint32_t i = 0; i < map->scenes.count; i++)
        add_item(counts, (koma_covered_item){.kind = KOMA_COVERED_SCENE}, i, "scene ",
                 word_of(koma_map_scene(map, i)));
    script_use_array uses = {0};
    const bool found = script_uses_find(map->program, &uses);
    if (found) {
        list_blocks(counts, map, &uses);
        list_lines(counts, map->program, &uses);
    }
    ARRAY_FREE(&uses);
    return found;
}

static bool copy_items(struct map_counts *counts, const struct map_counts *other)
{
    *counts = (struct map_counts){.scene_count = other->scene_count};
    buffer_add(&counts->source, other->source.bytes.at, other->source.bytes.count);
    buffer_add(&counts->strings, other->strings.bytes.at, other->strings.bytes.count);
    return ARRAY_COPY(&counts->items, &other->items) &&
           ARRAY_COPY(&counts->item_sources, &other->item_sources) &&
           ARRAY_RESIZE(&counts->counters, other->counters.count);
}

/* ---- Counting ---- */

/* The counts for a map's text, or NULL. */
static struct map_counts *find_counts(const koma_coverage *coverage, const char *source,
                                      size_t size)
{
    for (uint32_t i = 0; i < coverage->maps.count; i++) {
        struct map_counts *counts = &coverage->maps.at[i];
        if (lines_equal(counts->source.bytes.at, counts->source.bytes.count, source, size))
            return counts;
    }
    return NULL;
}

/* Takes over `counts`, and starts them at 0. NULL if they are not `whole`, or memory runs out. */
static struct map_counts *admit_counts(koma_coverage *coverage, struct map_counts *counts,
                                       bool whole)
{
    if (!whole || counts->source.failed || counts->strings.failed ||
        !ARRAY_PUSH(&coverage->maps, *counts)) {
        counts_free(counts);
        return NULL;
    }
    for (uint32_t i = 0; i < counts->counters.count; i++)
        counts->counters.at[i] = 0;
    return &coverage->maps.at[coverage->maps.count - 1];
}

koma_status koma_coverage_watch(koma_coverage *coverage, koma_world *world)
{
    const koma_map *map = world->sim.map;
    if (!map->source)
        return KOMA_BAD_ARGUMENT;
    struct map_counts fresh;
    struct map_counts *counts = find_counts(coverage, map->source, map->source_size);
    if (!counts)
        counts = admit_counts(coverage, &fresh, list_items(&fresh, map));
    if (!counts)
        return KOMA_NO_MEMORY;
    world->scene_hits = counts->counters.at;
    world->scripts.statement_hits = counts->counters.at + counts->scene_count;
    world->scene_hits[world->sim.state.restartable.scene] = 1;
    return KOMA_OK;
}

koma_status koma_coverage_merge(koma_coverage *coverage, const koma_coverage *other)
{
    for (uint32_t i = 0; i < other->maps.count; i++) {
        const struct map_counts *added = &other->maps.at[i];
        struct map_counts fresh;
        struct map_counts *counts =
            find_counts(coverage, added->source.bytes.at, added->source.bytes.count);
        if (!counts)
            counts = admit_counts(coverage, &fresh, copy_items(&fresh, added));
        if (!counts)
            return KOMA_NO_MEMORY;
        for (uint32_t at = 0; at < counts->counters.count; at++) {
            const uint64_t sum = (uint64_t)counts->counters.at[at] + added->counters.at[at];
            const uint32_t most = at < counts->scene_count ? 1 : UINT32_MAX;
            counts->counters.at[at] = sum < most ? (uint32_t)sum : most;
        }
    }
    return KOMA_OK;
}

bool koma_coverage_read(koma_coverage *coverage, uint32_t index, koma_covered_map *map)
{
    if (index >= coverage->maps.count)
        return false;
    struct map_counts *counts = &coverage->maps.at[index];
    for (uint32_t i = 0; i < counts->items.count; i++) {
        counts->items.at[i].hits = counts->counters.at[counts->item_sources.at[i].counter];
        counts->items.at[i].text = counts->strings.bytes.at + counts->item_sources.at[i].text;
    }
    *map = (koma_covered_map){.name = counts->strings.bytes.at,
                              .source = counts->source.bytes.at,
                              .source_size = counts->source.bytes.count,
                              .items = counts->items.at,
                              .item_count = counts->items.count};
    return true;
}
