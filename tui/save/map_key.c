#include "tui/save/map_key.h"

#include <ctype.h>
#include <dirent.h>
#include <inttypes.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "core/base/buffer.h"
#include "core/base/file.h"
#include "core/base/lines.h"
#include "core/koma_replay.h"
#include "tui/files/files.h"

enum {
    STEM_MAX_BYTES = 32,
    SAMPLE_LINES = 64,
    SAMPLE_LINE_MIN_BYTES = 8, /* shorter ones, such as "end", are in every map */
    SAMPLE_LINE_MAX_BYTES = 256,
};

/* Hashes the path with its links resolved, if it exists. */
static void hash_path(char hash[PATH_HASH_DIGITS + 1], const char *path, bool resolves)
{
    char real[PATH_MAX];
    path = resolves && realpath(path, real) ? real : path;
    snprintf(hash, PATH_HASH_DIGITS + 1, "%08" PRIx32, (uint32_t)XXH64(path, strlen(path), 0));
}

/* The shell's name for it, which keeps the links that were gone through. */
static const char *working_folder(char folder[PATH_MAX])
{
    const char *named = getenv("PWD");
    if (named && *named == '/' && files_are_same(named, "."))
        return named;
    return getcwd(folder, PATH_MAX) ? folder : "";
}

static void add_steps(char absolute[PATH_MAX], const char *path)
{
    while (*(path += strspn(path, "/"))) {
        const size_t length = strcspn(path, "/");
        const size_t used = strlen(absolute);
        if (length != 1 || *path != '.')
            snprintf(absolute + used, PATH_MAX - used, "/%.*s", (int)length, path);
        /* Only the file system knows where ".." leads. */
        char real[PATH_MAX];
        if (length == 2 && strncmp(path, "..", 2) == 0 && realpath(absolute, real))
            snprintf(absolute, PATH_MAX, "%s", real[1] ? real : "");
        path += length;
    }
}

static bool has_links(const struct map_key *key)
{
    return strcmp(key->given_hash, key->real_hash) != 0;
}

void map_key_init(struct map_key *key, const char *name, const char *path)
{
    *key = (struct map_key){0};
    const char *slash = strrchr(name, '/');
    size_t length = 0;
    for (name = slash ? slash + 1 : name; *name && *name != '.'; name++)
        if (files_is_plain(*name) && length < STEM_MAX_BYTES)
            key->stem[length++] = *name;
    if (path) {
        char folder[PATH_MAX];
        add_steps(key->path, *path == '/' ? "" : working_folder(folder));
        add_steps(key->path, path);
        hash_path(key->given_hash, key->path, false);
        hash_path(key->real_hash, path, true);
        key->stem[length] = length > 0 ? '-' : '\0';
    }
    snprintf(key->text, sizeof key->text, "%.*s%s%s%s", STEM_MAX_BYTES + 1, key->stem,
             key->given_hash, has_links(key) ? "+" : "", has_links(key) ? key->real_hash : "");
}

/* What follows the stem in a file's name, or NULL if it has another. */
static const char *hashes_of(const struct map_key *key, const char *file)
{
    const size_t length = strlen(key->stem);
    return strncmp(file, key->stem, length) == 0 ? file + length : NULL;
}

static bool starts_with_hash(const char *text, const char *hash)
{
    const size_t length = strlen(hash);
    return strncmp(text, hash, length) == 0 && (text[length] == '.' || text[length] == '+');
}

bool map_key_owns(const struct map_key *key, const char *file)
{
    const char *hash = hashes_of(key, file);
    while (hash && !starts_with_hash(hash, key->given_hash) &&
           !starts_with_hash(hash, key->real_hash))
        hash = strcspn(hash, "+.") == PATH_HASH_DIGITS && hash[PATH_HASH_DIGITS] == '+'
                   ? hash + PATH_HASH_DIGITS + 1
                   : NULL;
    return hash != NULL;
}

bool map_key_keeps(const struct map_key *key, const char *file)
{
    return map_key_owns(key, file) &&
           (!has_links(key) || starts_with_hash(hashes_of(key, file), key->given_hash));
}

/* Whether `link` + `rest` would have that hash, if the link led to a neighbour of its target. */
static bool neighbour_has_hash(const char *link, const char *rest, const char *hashes)
{
    char target[PATH_MAX];
    const char *parent = realpath(link, target) ? dirname(target) : NULL;
    DIR *folder = parent ? opendir(parent) : NULL;
    bool found = false;
    for (const struct dirent *entry = NULL;
         folder && !found && (entry = readdir(folder)) != NULL;) {
        char path[PATH_MAX];
        char hash[PATH_HASH_DIGITS + 1];
        if (snprintf(path, sizeof path, "%s/%s%s", parent, entry->d_name, rest) >= PATH_MAX)
            continue;
        hash_path(hash, path, true);
        found = starts_with_hash(hashes, hash);
    }
    if (folder)
        closedir(folder);
    return found;
}

static bool another_release_has_hash(const struct map_key *key, const char *hashes)
{
    for (const char *rest = key->path; *rest;) {
        rest += 1 + strcspn(rest + 1, "/");
        char link[PATH_MAX];
        struct stat status;
        snprintf(link, sizeof link, "%.*s", (int)(rest - key->path), key->path);
        if (lstat(link, &status) == 0 && S_ISLNK(status.st_mode) &&
            neighbour_has_hash(link, rest, hashes))
            return true;
    }
    return false;
}

/* Whether most of the first lines that a recording embeds are in a map's text. */
static bool embeds_the_like(FILE *recording, const char *map)
{
    uint32_t sampled = 0;
    uint32_t shared = 0;
    char line[SAMPLE_LINE_MAX_BYTES];
    while (sampled < SAMPLE_LINES && fgets(line, sizeof line, recording) &&
           !isdigit((uint8_t)*line)) {
        line[strcspn(line, "\n")] = '\0';
        if (*line == '|' && strlen(line) > SAMPLE_LINE_MIN_BYTES) {
            sampled++;
            shared += strstr(map, line + 1) != NULL;
        }
    }
    return 3 * shared > 2 * sampled;
}

bool map_key_once_owned(const struct map_key *key, const char *file, const char *path)
{
    const char *hashes = hashes_of(key, file);
    if (!has_links(key) || !hashes || strcspn(hashes, ".") != PATH_HASH_DIGITS)
        return false;
    if (another_release_has_hash(key, hashes))
        return true;

    /* The old release may be gone, and then only the likeness of the two maps can tell. */
    char *map = file_read(key->path, KOMA_REPLAY_MAX_BYTES, &(size_t){0}, NULL);
    FILE *recording = map ? file_open_regular(path, NULL, NULL) : NULL;
    const bool alike = recording && embeds_the_like(recording, map);
    if (recording)
        fclose(recording);
    free(map);
    return alike;
}
