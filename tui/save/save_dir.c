#include "tui/save/save_dir.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "core/base/buffer.h"
#include "core/base/file.h"
#include "core/base/number.h"
#include "core/koma_replay.h"
#include "core/koma_rules.h"
#include "tui/files/program.h"

enum {
    MAP_KEY_NAME_BYTES = 32,
    /* What a file takes from a quota at the least, so that a quota bounds their number too. */
    FILE_MIN_BYTES = 4096,
    /* A draft is locked as soon as it is made, so an unlocked one of this age was abandoned. */
    DRAFT_STALE_SECONDS = 60,
};

/* ---- Names ---- */

static bool is_plain(char byte)
{
    return (uint8_t)byte < 0x80 && (isalnum((uint8_t)byte) || byte == '_' || byte == '-');
}

static bool is_player_name(const char *name)
{
    size_t length = 0;
    while (is_plain(name[length]) || (length > 0 && name[length] && strchr(".@", name[length])))
        length++;
    return length > 0 && length <= NAME_MAX_BYTES && !name[length];
}

/* Two maps of one name, in different folders, have different games. */
static void make_map_key(char key[MAP_KEY_BYTES], const char *name, const char *path)
{
    const char *slash = strrchr(name, '/');
    size_t length = 0;
    for (name = slash ? slash + 1 : name; *name && *name != '.'; name++)
        if (is_plain(*name) && length < MAP_KEY_NAME_BYTES)
            key[length++] = *name;
    key[length] = '\0';
    if (!path)
        return;
    char real[PATH_MAX];
    path = realpath(path, real) ? real : path;
    snprintf(key + length, MAP_KEY_BYTES - length, "%s%08" PRIx32, length ? "-" : "",
             (uint32_t)XXH64(path, strlen(path), 0));
}

/* A name may hold anything, so other bytes are spelt %XX: it stays one folder, and its own. */
static void add_game_folder(struct buffer *folder)
{
    const koma_rules *rules = program()->rules;
    buffer_text(folder, "/games/");
    for (const char *at = rules && rules->name ? rules->name : program()->name; *at; at++) {
        if (is_plain(*at))
            buffer_add(folder, at, 1);
        else
            buffer_format(folder, "%%%02X", (unsigned)(uint8_t)*at);
    }
}

bool save_dir_init(struct save_dir *dir, const char *map_name, const char *map_path,
                   const char *player, koma_error *error)
{
    *dir = (struct save_dir){0};
    if (player && !is_player_name(player))
        return error_set(
            error, KOMA_BAD_ARGUMENT, (struct place){0},
            "'%s' cannot name a player: use up to %d ASCII letters, digits and _ - . @", player,
            NAME_MAX_BYTES);
    make_map_key(dir->map_key, map_name, map_path);

    /* The XDG specification says to ignore a relative path. */
    const char *state = getenv("XDG_STATE_HOME");
    const bool has_state = state && *state == '/';
    const char *base = has_state ? state : getenv("HOME");
    if (!base || !*base)
        return true;
    struct buffer folder = {0};
    buffer_format(&folder, "%s%s/koma", base, has_state ? "" : "/.local/state");
    if (!program_is_koma())
        add_game_folder(&folder);
    if (player)
        buffer_format(&folder, "/players/%s", player);
    const bool made = !folder.failed;
    if (made && folder.bytes.count < sizeof dir->folder)
        memcpy(dir->folder, folder.bytes.at, folder.bytes.count);
    buffer_free(&folder);
    return made || error_no_memory(error);
}

struct save_path save_dir_path(const struct save_dir *dir, const char *file)
{
    struct save_path path;
    snprintf(path.text, sizeof path.text, "%s/%.*s", dir->folder, SAVE_NAME_BYTES - 1, file);
    return path;
}

bool save_dir_create(const struct save_dir *dir)
{
    if (!*dir->folder) {
        errno = ENOENT;
        return false;
    }
    struct save_path path = save_dir_path(dir, "");
    for (char *slash = path.text; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        if (mkdir(path.text, 0700) != 0 && errno != EEXIST)
            return false;
    }
    return true;
}

int save_dir_lock(const struct save_dir *dir, const char *file)
{
    const int descriptor = open(save_dir_path(dir, file).text, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

static bool delete_unless_locked(const struct save_dir *dir, const char *file)
{
    const int lock = save_dir_lock(dir, file);
    if (lock < 0)
        return false;
    const bool deleted = unlink(save_dir_path(dir, file).text) == 0;
    close(lock);
    return deleted;
}

/* ---- The files in it ---- */

struct save_file {
    char file[SAVE_NAME_BYTES];
    time_t modified;
    uint64_t bytes;
};

typedef ARRAY(struct save_file) save_file_array;

static bool ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

/* Times are in whole seconds. For equal ones, the name tells which game began later. */
static int newest_first(const void *left, const void *right)
{
    const struct save_file *a = left;
    const struct save_file *b = right;
    if (a->modified != b->modified)
        return a->modified > b->modified ? -1 : 1;
    return strcmp(b->file, a->file);
}

/* The saves and drafts whose names start with `prefix`. It deletes abandoned drafts on the way. */
static save_file_array find_files(const struct save_dir *dir, const char *prefix)
{
    save_file_array items = {0};
    DIR *folder = opendir(dir->folder);
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder)) != NULL;) {
        const char *name = entry->d_name;
        const bool is_draft = ends_with(name, DRAFT_SUFFIX);
        struct stat status;
        if (strncmp(name, prefix, strlen(prefix)) != 0 || strlen(name) >= SAVE_NAME_BYTES ||
            !(is_draft || ends_with(name, SAVE_SUFFIX)) ||
            fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        if (is_draft && time(NULL) - status.st_mtime > DRAFT_STALE_SECONDS &&
            delete_unless_locked(dir, name))
            continue;
        struct save_file item = {.modified = status.st_mtime, .bytes = (uint64_t)status.st_size};
        memcpy(item.file, name, strlen(name) + 1);
        if (!ARRAY_PUSH(&items, item))
            break;
    }
    if (folder)
        closedir(folder);
    if (items.count > 0)
        qsort(items.at, items.count, sizeof *items.at, newest_first);
    return items;
}

static void describe_line(struct saved_game *save, const struct line *line)
{
    struct words words = words_of(line, NULL);
    const struct word first = words_next(&words);
    const struct word second = words_next(&words);
    uint64_t tick = 0;
    const bool is_event = number_parse_unsigned(first.text, first.length, &tick) == NUMBER_OK;
    if (is_event && tick > save->ticks && tick <= KOMA_TICKS_MAX)
        save->ticks = (uint32_t)tick;
    save->played |= is_event && second.length > 0 && *second.text == '+';

    const bool names_scene = is_event
                                 ? word_is(second, "checkpoint") && words_accept(&words, "scene")
                                 : word_is(first, "start") && word_is(second, "scene");
    /* A game that starts at a checkpoint counts as played: it may be all that is left of one. */
    save->played |= names_scene && !is_event;
    if (names_scene && !*save->scene) {
        const struct word name = words_next(&words);
        char raw[sizeof save->scene];
        snprintf(raw, sizeof raw, "%.*s", (int)name.length, name.text);
        printable_copy(save->scene, sizeof save->scene, raw);
    }
}

/* Reads the lines last to first, since all that a menu shows is usually near the end. */
static struct saved_game describe(const struct save_dir *dir, const struct save_file *item)
{
    struct saved_game save = {.last_played = item->modified};
    memcpy(save.file, item->file, sizeof save.file);
    size_t end = 0;
    char *text = file_read(save_dir_path(dir, item->file).text, KOMA_REPLAY_MAX_BYTES, &end, NULL);
    while (text && end > 0 && !(save.played && *save.scene)) {
        size_t start = end - 1;
        while (start > 0 && text[start - 1] != '\n')
            start--;
        const struct line line = line_of(text + start, end - start, (struct place){0});
        if (line.has_newline)
            describe_line(&save, &line);
        end = start;
    }
    free(text);
    return save;
}

uint32_t save_dir_list(const struct save_dir *dir, const char *except, struct saved_game *saves,
                       uint32_t capacity)
{
    char prefix[MAP_KEY_BYTES + 1];
    snprintf(prefix, sizeof prefix, "%s.", dir->map_key);
    save_file_array items = find_files(dir, prefix);
    uint32_t count = 0;
    saves[0] = (struct saved_game){0};
    for (uint32_t i = 0; i < items.count && count < capacity; i++) {
        if (!ends_with(items.at[i].file, SAVE_SUFFIX) || strcmp(items.at[i].file, except) == 0)
            continue;
        const struct saved_game save = describe(dir, &items.at[i]);
        if (save.played || !*saves[0].file)
            saves[count] = save;
        count += save.played;
    }
    ARRAY_FREE(&items);
    return count;
}

static uint64_t cost_of(const struct save_file *item)
{
    return item->bytes > FILE_MIN_BYTES ? item->bytes : FILE_MIN_BYTES;
}

uint64_t save_dir_make_room(const struct save_dir *dir, uint64_t wanted_bytes, const char *leaving)
{
    const uint64_t quota = dir->quota_bytes;
    save_file_array items = find_files(dir, "");
    uint64_t used = 0;
    for (uint32_t i = 0; i < items.count; i++)
        if (!leaving || strcmp(items.at[i].file, leaving) != 0)
            used += cost_of(&items.at[i]);

    /* Nothing is deleted for a write that is larger than the whole quota. */
    for (int pass = 0; pass < 2 && wanted_bytes <= quota; pass++)
        for (uint32_t i = items.count; i-- > 0 && used + wanted_bytes > quota;) {
            const struct save_file *item = &items.at[i];
            if ((pass > 0 || !describe(dir, item).played) && delete_unless_locked(dir, item->file))
                used -= cost_of(item);
        }
    ARRAY_FREE(&items);
    return used < quota ? quota - used : 0;
}
