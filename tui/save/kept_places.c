#include "tui/save/kept_places.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>
#include <xxhash.h>

#include "tui/save/kept_lines.h"

#define VERSION_WORD "map "
#define COPY_SUFFIX ".places"

enum {
    VERSION_DIGITS = 16,
    NO_VERSION = 0, /* of the lines before the first `map` line */
};

/* Lines of the file whose places are those of one version. */
struct kept_section {
    uint64_t version;
    struct buffer lines;
};

struct map_version kept_places_version(const koma_map *map)
{
    size_t size;
    const char *source = koma_map_source(map, &size);
    return (struct map_version){map, XXH3_64bits(source, size)};
}

/* NO_VERSION unless it is a `map` line. */
static uint64_t version_named(const struct line *line)
{
    char digits[VERSION_DIGITS + 1] = "";
    if (line->length == strlen(VERSION_WORD) + VERSION_DIGITS &&
        memcmp(line->text, VERSION_WORD, strlen(VERSION_WORD)) == 0)
        memcpy(digits, line->text + strlen(VERSION_WORD), VERSION_DIGITS);
    return strtoull(digits, NULL, 16);
}

/* `section` starts zeroed. False at the end, when it needs no freeing. */
static bool next_section(struct lines *file, struct kept_section *section)
{
    buffer_free(&section->lines);
    struct line line;
    for (struct lines ahead = *file; lines_next(&ahead, &line); *file = ahead) {
        const uint64_t version = version_named(&line);
        if (version == NO_VERSION)
            kept_lines_add(&section->lines, &line);
        else if (section->lines.bytes.count == 0)
            section->version = version;
        else
            break;
    }
    return section->lines.bytes.count > 0 || section->lines.failed;
}

/* ---- The copies of the map ---- */

static int stem_length(const struct shared_file *file)
{
    return (int)(strrchr(file->name, '.') - file->name);
}

static struct shared_file copy_of(const struct shared_file *file, uint64_t version)
{
    struct shared_file copy = {.dir = file->dir};
    snprintf(copy.name, sizeof copy.name, "%.*s.%016" PRIx64 COPY_SUFFIX, stem_length(file),
             file->name, version);
    return copy;
}

/* NULL if it is `own`, is missing or no longer loads. Places then stay as they are. */
static koma_map *load_other(const struct shared_file *file, uint64_t version,
                            struct map_version own)
{
    if (version == NO_VERSION || version == own.hash)
        return NULL;
    const struct shared_file copy = copy_of(file, version);
    struct buffer text = {0};
    const bool read = shared_file_read(&copy, &text) == 0 && text.bytes.count > 0;
    const koma_map_def def = {
        .text = text.bytes.at, .size = text.bytes.count, .rules = koma_map_describe(own.map).rules};
    koma_map *map = read ? koma_map_create(&def, NULL) : NULL;
    buffer_free(&text);
    return map;
}

static int write_copy(const struct shared_file *file, struct map_version own)
{
    struct shared_file copy = copy_of(file, own.hash);
    if (access(save_dir_path(copy.dir, copy.name).text, F_OK) == 0)
        return 0;
    struct buffer text = {0};
    size_t size;
    const char *source = koma_map_source(own.map, &size);
    buffer_add(&text, source, size);
    const int failure = shared_file_replace(&copy, text);
    shared_file_unlock(&copy);
    buffer_free(&copy.seen);
    return failure;
}

/* The names of those that the file needs, as one terminated text. The caller frees it. */
static struct buffer list_copies(const struct shared_file *file)
{
    struct buffer names = {0};
    struct lines lines = lines_in(&file->seen);
    for (struct line line; lines_next(&lines, &line);)
        if (version_named(&line) != NO_VERSION)
            buffer_text(&names, copy_of(file, version_named(&line)).name);
    buffer_add(&names, "", 1);
    return names;
}

/* Not only those in `before`, since a file that is deleted, or never written, leaves its copies. */
static void delete_other_copies(const struct shared_file *file, const struct buffer *before)
{
    char prefix[SAVE_NAME_BYTES];
    snprintf(prefix, sizeof prefix, "%.*s.", stem_length(file), file->name);
    struct buffer needed = list_copies(file);
    if (!needed.failed && !before->failed && strcmp(needed.bytes.at, before->bytes.at) != 0)
        save_dir_delete_others(file->dir, prefix, COPY_SUFFIX, needed.bytes.at);
    buffer_free(&needed);
}

/* ---- The file ---- */

struct buffer kept_places_read(const struct shared_file *file, struct map_version own)
{
    struct buffer result = {0};
    struct lines lines = lines_in(&file->seen);
    for (struct kept_section section = {0}; next_section(&lines, &section);) {
        koma_map *other = load_other(file, section.version, own);
        kept_lines_shift(&section.lines, other, own.map);
        koma_map_destroy(other);
        replace_text(&result, kept_lines_merge(&result, &section.lines));
    }
    return result;
}

/* Whether it may have a place, a tile or an unnamed actor, as in yard(3,4), yard.3,4:35 and
 * yard.coin@80,48. A text with those characters only costs a needless copy. */
static bool may_have_places(const struct line *line)
{
    return memchr(line->text, '(', line->length) || memchr(line->text, ':', line->length) ||
           memchr(line->text, '@', line->length);
}

/* Adds the lines that `replaced` has no variable for. `text->version` is the last that it names. */
static void add_section(struct kept_section *text, struct kept_section section,
                        const struct buffer *replaced)
{
    struct lines lines = lines_in(&section.lines);
    text->lines.failed |= section.lines.failed;
    for (struct line line; lines_next(&lines, &line);) {
        if (kept_lines_have_variable(replaced, kept_lines_name(&line)))
            continue;
        if (text->version != section.version && may_have_places(&line)) {
            text->version = section.version;
            buffer_format(&text->lines, VERSION_WORD "%016" PRIx64 "\n", section.version);
        }
        kept_lines_add(&text->lines, &line);
    }
}

int kept_places_change(struct shared_file *file, struct map_version own,
                       const struct buffer *changes)
{
    struct kept_section text = {0};
    struct lines lines = lines_in(&file->seen);
    for (struct kept_section section = {0}; next_section(&lines, &section);)
        add_section(&text, section, changes);
    add_section(&text, (struct kept_section){own.hash, *changes}, &(struct buffer){0});

    int failure = text.version == own.hash ? write_copy(file, own) : 0;
    if (failure) {
        buffer_free(&text.lines);
        return failure;
    }
    struct buffer copies = list_copies(file);
    failure = shared_file_replace(file, text.lines);
    delete_other_copies(file, &copies);
    buffer_free(&copies);
    return failure;
}

/* Adds those of `lines` that are the same after going to `own` and back, as `own` has them. */
static void add_lossless(struct buffer *result, const struct buffer *lines, const koma_map *other,
                         const koma_map *own)
{
    struct buffer there = kept_lines_copy(lines);
    kept_lines_shift(&there, other, own);
    struct buffer back = kept_lines_copy(&there);
    kept_lines_shift(&back, own, other);
    struct buffer spoiled = kept_lines_new(lines, &back);
    result->failed |= back.failed || spoiled.failed;
    struct lines shifted = lines_in(&there);
    for (struct line line; lines_next(&shifted, &line);)
        if (!kept_lines_have_variable(&spoiled, kept_lines_name(&line)))
            kept_lines_add(result, &line);
    buffer_free(&there);
    buffer_free(&back);
    buffer_free(&spoiled);
}

void kept_places_renew(struct shared_file *file, struct map_version own)
{
    struct buffer changes = {0};
    struct lines lines = lines_in(&file->seen);
    for (struct kept_section section = {0}; next_section(&lines, &section);) {
        koma_map *other = load_other(file, section.version, own);
        if (section.version != NO_VERSION && section.version != own.hash)
            add_lossless(&changes, &section.lines, other, own.map);
        koma_map_destroy(other);
    }
    if (changes.bytes.count > 0)
        kept_places_change(file, own, &changes);
    buffer_free(&changes);
}
