#include "tui/save/save_dir.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/koma_rules.h"
#include "tui/files/files.h"
#include "tui/files/program.h"
#include "tui/system/clock.h"

enum {
    /* A draft is locked or renamed as soon as it is made, so one of this age was abandoned. */
    DRAFT_STALE_SECONDS = 60
};

/* ---- Names ---- */

static bool is_player_name(const char *name)
{
    size_t length = 0;
    while (files_is_plain(name[length]) ||
           (length > 0 && name[length] && strchr(".@", name[length])))
        length++;
    return length > 0 && length <= NAME_MAX_BYTES && !name[length];
}

/* A name may hold anything, so other bytes are spelt %XX: it stays one folder, and its own. */
static void add_folder(struct buffer *folder, const char *parent, const char *name)
{
    buffer_format(folder, "/%s/", parent);
    for (const char *at = name; *at; at++) {
        if (files_is_plain(*at))
            buffer_add(folder, at, 1);
        else
            buffer_format(folder, "%%%02X", (unsigned)(uint8_t)*at);
    }
}

/* A path that is too long leaves the user with no folder. False when memory has run out. */
static bool set_folder(struct save_dir *dir, struct buffer *folder)
{
    const bool made = !folder->failed;
    memset(dir->folder, 0, sizeof dir->folder);
    if (made && folder->bytes.count < sizeof dir->folder)
        memcpy(dir->folder, folder->bytes.at, folder->bytes.count);
    buffer_free(folder);
    return made;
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
    map_key_init(&dir->key, map_name, map_path);

    /* The XDG specification says to ignore a relative path. */
    const char *state = getenv("XDG_STATE_HOME");
    const bool has_state = state && *state == '/';
    const char *base = has_state ? state : getenv("HOME");
    if (!base || !*base)
        return true;
    struct buffer folder = {0};
    buffer_format(&folder, "%s%s/koma", base, has_state ? "" : "/.local/state");
    const koma_rules *rules = program()->rules;
    if (!program_is_koma())
        add_folder(&folder, "games", rules && rules->name ? rules->name : program()->name);
    if (player)
        buffer_format(&folder, "/players/%s", player);
    return set_folder(dir, &folder) || error_no_memory(error);
}

void save_dir_enter_room(struct save_dir *dir, const char *room)
{
    if (!*dir->folder)
        return;
    struct buffer folder = {0};
    buffer_text(&folder, dir->folder);
    add_folder(&folder, "rooms", room);
    set_folder(dir, &folder);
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

bool save_dir_delete(const struct save_dir *dir, const char *file)
{
    const struct save_path path = save_dir_path(dir, file);
    if (unlink(path.text) != 0)
        return false;
    unlink(state_file_path(path.text).text);
    return true;
}

bool save_dir_delete_unless_locked(const struct save_dir *dir, const char *file)
{
    const int lock = save_dir_lock(dir, file);
    if (lock < 0)
        return false;
    const bool deleted = save_dir_delete(dir, file);
    close(lock);
    return deleted;
}

/* ---- The files in it ---- */

static bool ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

int save_dir_delete_others(const struct save_dir *dir, const char *prefix, const char *suffix,
                           const char *spared)
{
    DIR *folder = opendir(dir->folder);
    if (!folder)
        return errno;
    int failure = 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        const char *name = entry->d_name;
        if (strncmp(name, prefix, strlen(prefix)) == 0 && ends_with(name, suffix) &&
            !strstr(spared, name) && unlinkat(dirfd(folder), name, 0) != 0 && errno != ENOENT)
            failure = errno;
    }
    closedir(folder);
    return failure;
}

/* For equal times, what follows the key tells which game began later. */
static int last_played_first(const void *left, const void *right)
{
    const struct save_file *a = left;
    const struct save_file *b = right;
    if (a->played_ns != b->played_ns)
        return a->played_ns > b->played_ns ? -1 : 1;
    return strcmp(strchr(b->file, '.'), strchr(a->file, '.'));
}

static void delete_if_orphaned(const struct save_dir *dir, const char *state)
{
    char game[SAVE_NAME_BYTES + sizeof SAVE_SUFFIX];
    snprintf(game, sizeof game, "%.*s" SAVE_SUFFIX, (int)(strlen(state) - strlen(STATE_SUFFIX)),
             state);
    if (access(save_dir_path(dir, game).text, F_OK) != 0 && errno == ENOENT)
        unlink(save_dir_path(dir, state).text);
}

/* False if the file is not one to list. */
static bool look_at(const struct save_dir *dir, const char *name, struct save_file *item)
{
    const struct save_path path = save_dir_path(dir, name);
    struct stat status;
    *item = (struct save_file){.is_draft = ends_with(name, DRAFT_SUFFIX)};
    if (strlen(name) >= SAVE_NAME_BYTES)
        return false;
    if (ends_with(name, STATE_SUFFIX))
        delete_if_orphaned(dir, name);
    if (!(item->is_draft || ends_with(name, SAVE_SUFFIX)) || lstat(path.text, &status) != 0 ||
        !S_ISREG(status.st_mode))
        return false;
    if (item->is_draft && time(NULL) - status.st_ctime > DRAFT_STALE_SECONDS &&
        save_dir_delete_unless_locked(dir, name))
        return false;

    memcpy(item->file, name, strlen(name) + 1);
    item->bytes = (uint64_t)status.st_size;
    item->played_ns = clock_ns_of(status.st_mtim);
    item->has_state = !item->is_draft && lstat(state_file_path(path.text).text, &status) == 0;
    if (item->has_state) {
        item->bytes += (uint64_t)status.st_size;
        item->played_ns = clock_ns_of(status.st_mtim);
    }
    return true;
}

save_file_array save_dir_find(const struct save_dir *dir, const char *prefix)
{
    save_file_array items = {0};
    DIR *folder = opendir(dir->folder);
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder)) != NULL;) {
        struct save_file item;
        if (strncmp(entry->d_name, prefix, strlen(prefix)) == 0 &&
            look_at(dir, entry->d_name, &item) && !ARRAY_PUSH(&items, item))
            break;
    }
    if (folder)
        closedir(folder);
    if (items.count > 0)
        qsort(items.at, items.count, sizeof *items.at, last_played_first);
    return items;
}
