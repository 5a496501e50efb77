#include "tui/files/files.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/base/buffer.h"
#include "tui/files/program.h"
#include "tui/system/clock.h"

/* A file comes before a bundled map, but not before the game's own: that has the name of the
 * program, which may well be in the current folder. */
static const char *built_in_text(const char *name, const char *path)
{
    if (program_owns_map(name))
        return program()->map;
    struct stat status;
    for (const koma_bundled_map *map = program()->maps; map->name; map++)
        if (strcmp(map->name, name) == 0)
            return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? NULL : map->text;
    return NULL;
}

koma_map_def files_map_def(const char *name, const char *path)
{
    const char *text = built_in_text(name, path);
    return (koma_map_def){.path = text ? name : path, .text = text, .rules = program()->rules};
}

static void list_bundled_maps(const char *name, koma_error *error)
{
    struct buffer names = {0};
    for (const koma_bundled_map *map = program()->maps; map->name; map++)
        buffer_format(&names, "%s%s", map == program()->maps ? "" : ", ", map->name);
    if (!names.failed && names.bytes.count > 0)
        error_set(error, KOMA_UNREADABLE, (struct place){.file = name},
                  "no such file or bundled map; the bundled maps are %.*s", (int)names.bytes.count,
                  names.bytes.at);
    buffer_free(&names);
}

koma_map *files_open_map(const char *name, koma_error *error)
{
    const koma_map_def def = files_map_def(name, name);
    koma_map *map = koma_map_create(&def, error);
    if (!map && !def.text && !strpbrk(name, "./") && access(name, F_OK) != 0)
        list_bundled_maps(name, error);
    return map;
}

koma_replay *files_open_replay(const char *path, koma_error *error)
{
    koma_replay *replay = koma_replay_load(path, error);
    if (!replay || koma_replay_check_game(replay, program()->rules, error) == KOMA_OK)
        return replay;
    koma_replay_destroy(replay);
    return NULL;
}

const char *files_map_name_of(const koma_replay *replay)
{
    const char *name = koma_replay_describe(replay).map_name;
    return !*name && program()->map ? program()->name : name;
}

koma_map *files_open_map_of(const koma_replay *replay, koma_error *error)
{
    koma_map_def def =
        files_map_def(files_map_name_of(replay), koma_replay_describe(replay).map_path);
    /* Left to find the file itself, the replay reports a missing one at its `map` line. */
    if (!def.text)
        def.path = NULL;
    return koma_replay_open_map(replay, &def, error);
}

bool files_unwritable(const char *path, int cause, koma_error *error)
{
    const struct place place = {.file = path};
    if (cause == EEXIST)
        return error_set(error, KOMA_UNREADABLE, place,
                         "the file exists already; give --force to overwrite it");
    if (cause == EWOULDBLOCK)
        return error_set(error, KOMA_UNREADABLE, place, "another %s is writing this file",
                         program()->name);
    return error_set(error, KOMA_UNREADABLE, place, "cannot write the file: %s", strerror(cause));
}

bool files_may_create(const char *path, bool force, koma_error *error)
{
    struct stat status;
    return !path || force || lstat(path, &status) != 0 || files_unwritable(path, EEXIST, error);
}

bool files_is_plain(char byte)
{
    return (uint8_t)byte < 0x80 && (isalnum((uint8_t)byte) || byte == '_' || byte == '-');
}

bool files_are_same(const char *one, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool files_has_changed(const char *path, struct stat *seen)
{
    const struct stat old = *seen;
    if (stat(path, seen) != 0)
        *seen = (struct stat){0};
    return seen->st_dev != old.st_dev || seen->st_ino != old.st_ino ||
           seen->st_size != old.st_size || clock_ns_of(seen->st_ctim) != clock_ns_of(old.st_ctim);
}

bool files_spare(const char *output, const char *input, const char *role, koma_error *error)
{
    if (!output || !files_are_same(output, input))
        return true;
    return error_set(error, KOMA_BAD_ARGUMENT, (struct place){.file = output},
                     "the output would overwrite the %s", role);
}

bool files_spare_map_of(const char *output, const koma_replay *replay, koma_error *error)
{
    return files_spare(output, koma_replay_describe(replay).map_path, "map", error);
}

/* Empties a file only once it is sure that no other process has it locked. A file system without
 * locks is no reason to refuse. */
static bool claim(int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode))
        return true;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return false;
    return ftruncate(descriptor, 0) == 0;
}

FILE *files_create(const char *path, bool force, koma_error *error)
{
    const int descriptor =
        open(path, O_WRONLY | O_CREAT | O_NOCTTY | O_CLOEXEC | (force ? 0 : O_EXCL), 0666);
    FILE *file = descriptor >= 0 && claim(descriptor) ? fdopen(descriptor, "wb") : NULL;
    if (!file) {
        files_unwritable(path, errno, error);
        if (descriptor >= 0)
            close(descriptor);
    }
    return file;
}

bool files_read(int descriptor, uint64_t start, uint64_t end, struct buffer *out)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    end = end < (uint64_t)status.st_size ? end : (uint64_t)status.st_size;
    if (start >= end)
        return true;
    if (end - start > KOMA_REPLAY_MAX_BYTES ||
        !ARRAY_RESERVE(&out->bytes, out->bytes.count + (size_t)(end - start))) {
        errno = end - start > KOMA_REPLAY_MAX_BYTES ? EFBIG : ENOMEM;
        return false;
    }
    for (ssize_t size = 1; start < end && size != 0;) {
        size = pread(descriptor, out->bytes.at + out->bytes.count, (size_t)(end - start),
                     (off_t)start);
        if (size < 0 && errno != EINTR)
            return false;
        out->bytes.count += size > 0 ? (uint32_t)size : 0;
        start += size > 0 ? (uint64_t)size : 0;
    }
    return true;
}

bool files_write(int descriptor, const char *text, size_t size, size_t *sent)
{
    while (*sent < size) {
        const ssize_t written = write(descriptor, text + *sent, size - *sent);
        if (written < 0 && errno != EINTR)
            return false;
        *sent += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool files_close(FILE *file, const char *path, koma_error *error)
{
    const bool failed = ferror(file);
    return (fclose(file) == 0 && !failed) || files_unwritable(path, errno, error);
}

/* Writes and closes a new file, and gives it the permissions of the one that it will replace. */
static bool fill(int descriptor, const struct stat *old, const char *text, size_t size)
{
    const bool written = files_write(descriptor, text, size, &(size_t){0}) &&
                         fchmod(descriptor, old->st_mode & 0777) == 0 && fsync(descriptor) == 0;
    return close(descriptor) == 0 && written;
}

static bool replace_locked(const char *real, int old, const char *text, size_t size)
{
    struct stat status;
    if (fstat(old, &status) != 0 || (flock(old, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK))
        return false;
    char draft[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s.XXXXXX", real);
    const int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return false;
    if (fill(descriptor, &status, text, size) && rename(draft, real) == 0)
        return true;
    const int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

bool files_replace(const char *path, const char *text, size_t size, koma_error *error)
{
    char real[PATH_MAX];
    const int old = realpath(path, real) ? open(real, O_WRONLY | O_CLOEXEC) : -1;
    const bool replaced =
        (old >= 0 && replace_locked(real, old, text, size)) || files_unwritable(path, errno, error);
    if (old >= 0)
        close(old);
    return replaced;
}

void files_name_next(const char *first, char *next, size_t size)
{
    const char *slash = strrchr(first, '/');
    const char *dot = strrchr(slash ? slash : first, '.');
    const int stem = (int)(dot ? (size_t)(dot - first) : strlen(first));
    for (unsigned number = 2; number == 2 || access(next, F_OK) == 0; number++)
        if ((size_t)snprintf(next, size, "%.*s-%u%s", stem, first, number, first + stem) >= size)
            break;
}
