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
    VERSION_LINE_BYTES = sizeof VERSION_WORD + VERSION_DIGITS,
};

/* In hexadecimal, or "" for none. */
struct map_version {
    char hash[VERSION_DIGITS + 1];
};

static struct map_version version_of_map(const koma_map *map)
{
    struct map_version version;
    size_t size;
    const char *source = koma_map_source(map, &size);
    snprintf(version.hash, sizeof version.hash, "%016" PRIx64, (uint64_t)XXH3_64bits(source, size));
    return version;
}

static struct map_version version_of_file(const struct shared_file *file)
{
    const char *text = file->seen.bytes.at;
    struct map_version version = {0};
    if (file->seen.bytes.count >= VERSION_LINE_BYTES &&
        memcmp(text, VERSION_WORD, strlen(VERSION_WORD)) == 0 &&
        text[VERSION_LINE_BYTES - 1] == '\n')
        memcpy(version.hash, text + strlen(VERSION_WORD), VERSION_DIGITS);
    return strspn(version.hash, "0123456789abcdef") == VERSION_DIGITS ? version
                                                                      : (struct map_version){0};
}

static int stem_length(const struct shared_file *file)
{
    return (int)(strrchr(file->name, '.') - file->name);
}

static struct shared_file copy_of(const struct shared_file *file, struct map_version version)
{
    struct shared_file copy = {.dir = file->dir};
    snprintf(copy.name, sizeof copy.name, "%.*s.%s" COPY_SUFFIX, stem_length(file), file->name,
             version.hash);
    return copy;
}

bool kept_places_are_stale(const struct shared_file *file, const koma_map *map)
{
    const struct map_version version = version_of_file(file);
    return *version.hash && strcmp(version.hash, version_of_map(map).hash) != 0;
}

/* NULL if it is missing or no longer loads. Places then stay as they are. */
static koma_map *load_copy(const struct shared_file *copy, const koma_rules *rules)
{
    struct buffer text = {0};
    const bool read = shared_file_read(copy, &text) == 0 && text.bytes.count > 0;
    const koma_map_def def = {.text = text.bytes.at, .size = text.bytes.count, .rules = rules};
    koma_map *map = read ? koma_map_create(&def, NULL) : NULL;
    buffer_free(&text);
    return map;
}

struct buffer kept_places_read(const struct shared_file *file, const koma_map *map)
{
    const struct map_version version = version_of_file(file);
    const size_t start = *version.hash ? VERSION_LINE_BYTES : 0;
    struct buffer lines = {0};
    if (file->seen.bytes.count > start)
        buffer_add(&lines, file->seen.bytes.at + start, file->seen.bytes.count - start);
    if (!kept_places_are_stale(file, map))
        return lines;
    const struct shared_file copy = copy_of(file, version);
    koma_map *before = load_copy(&copy, koma_map_describe(map).rules);
    if (before)
        kept_lines_shift(&lines, before, map);
    koma_map_destroy(before);
    return lines;
}

/* Whether any may have a place, a tile or an unnamed actor, as in yard(3,4), yard.3,4:35 and
 * yard.coin@80,48. A text with those characters only costs a needless copy. */
static bool may_have_places(const struct buffer *lines)
{
    for (uint32_t i = 0; i < lines->bytes.count; i++)
        if (lines->bytes.at[i] == '(' || lines->bytes.at[i] == ':' || lines->bytes.at[i] == '@')
            return true;
    return false;
}

static int write_copy(const struct shared_file *file, struct map_version version,
                      const koma_map *map)
{
    struct shared_file copy = copy_of(file, version);
    if (access(save_dir_path(copy.dir, copy.name).text, F_OK) == 0)
        return 0;
    struct buffer text = {0};
    size_t size;
    const char *source = koma_map_source(map, &size);
    buffer_add(&text, source, size);
    const int failure = shared_file_replace(&copy, text);
    shared_file_unlock(&copy);
    buffer_free(&copy.seen);
    return failure;
}

/* Not only the last one, since a file that is deleted, or never written, leaves its copy behind. */
static void delete_other_copies(const struct shared_file *file, struct map_version version)
{
    char prefix[SAVE_NAME_BYTES];
    snprintf(prefix, sizeof prefix, "%.*s.", stem_length(file), file->name);
    save_dir_delete_others(file->dir, prefix, COPY_SUFFIX, copy_of(file, version).name);
}

int kept_places_replace(struct shared_file *file, const koma_map *map, const struct buffer *lines)
{
    const struct map_version old = version_of_file(file);
    const struct map_version own =
        may_have_places(lines) ? version_of_map(map) : (struct map_version){0};
    int failure = *own.hash ? write_copy(file, own, map) : 0;
    if (failure)
        return failure;
    struct buffer text = {.failed = lines->failed};
    if (*own.hash)
        buffer_format(&text, VERSION_WORD "%s\n", own.hash);
    buffer_add(&text, lines->bytes.at, lines->bytes.count);
    failure = shared_file_replace(file, text);
    if (!failure && strcmp(old.hash, own.hash) != 0)
        delete_other_copies(file, own);
    return failure;
}
