#include "tui/room/address.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <xxhash.h>

#include "tui/files/files.h"
#include "tui/files/program.h"

struct room_path {
    char text[PATH_MAX];
};

static struct room_path path_of(const struct room_address *address, const char *file)
{
    struct room_path path;
    snprintf(path.text, sizeof path.text, "%s/%.*s", address->folder, ROOM_FILE_BYTES, file);
    return path;
}

/* Closes a descriptor and keeps errno. Always -1. */
static int give_up_on(int descriptor)
{
    const int cause = errno;
    if (descriptor >= 0)
        close(descriptor);
    errno = cause;
    return -1;
}

/* ---- Names ---- */

static const char *absolute_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value == '/' ? value : NULL;
}

static bool is_private_folder(const struct stat *status)
{
    return S_ISDIR(status->st_mode) && status->st_uid == geteuid() &&
           (status->st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

static bool open_folder(struct room_address *address, koma_error *error)
{
    const char *runtime = absolute_variable("XDG_RUNTIME_DIR");
    const char *temporary = absolute_variable("TMPDIR");
    struct stat status;
    /* After su or sudo, the variable may still name the other account's folder. */
    const bool has_runtime = runtime && stat(runtime, &status) == 0 && status.st_uid == geteuid();
    char *folder = address->folder;
    const int length = has_runtime ? snprintf(folder, sizeof address->folder, "%s/koma", runtime)
                                   : snprintf(folder, sizeof address->folder, "%s/koma-%ju",
                                              temporary ? temporary : "/tmp", (uintmax_t)geteuid());
    errno = ENAMETOOLONG;
    const struct place place = {.file = folder};
    if ((size_t)length >= sizeof address->folder ||
        (mkdir(folder, S_IRWXU) != 0 && errno != EEXIST) || lstat(folder, &status) != 0)
        return error_set(error, KOMA_UNREADABLE, place, "cannot make the folder for rooms: %s",
                         strerror(errno));
    return is_private_folder(&status) ||
           error_set(error, KOMA_UNREADABLE, place,
                     "rooms need this to be a folder of yours that nobody else can enter");
}

static bool name_files(struct room_address *address, const char *name)
{
    printable_copy(address->name, sizeof address->name, name);
    const char *game = program_is_koma() ? "" : program()->name;
    const uint64_t hash = XXH64(name, strlen(name), XXH64(game, strlen(game), 0));
    snprintf(address->socket, sizeof address->socket, "%016" PRIx64 ".socket", hash);
    snprintf(address->lock, sizeof address->lock, "%016" PRIx64 ".lock", hash);
    return *name && strcmp(address->name, name) == 0;
}

bool address_init(struct room_address *address, const char *name, koma_error *error)
{
    if (!name_files(address, name))
        return error_set(error, KOMA_BAD_ARGUMENT, (struct place){0},
                         "'%s' cannot name a room: use 1 to %d bytes of printable text", name,
                         ROOM_NAME_MAX_BYTES);
    return open_folder(address, error);
}

/* ---- The socket ---- */

static bool attach_to(int descriptor, const char *path, bool listens)
{
    struct sockaddr_un place = {.sun_family = AF_UNIX};
    memcpy(place.sun_path, path, strlen(path));
    const struct sockaddr *general = (const struct sockaddr *)&place;
    return listens
               ? bind(descriptor, general, sizeof place) == 0 && listen(descriptor, SOMAXCONN) == 0
               : connect(descriptor, general, sizeof place) == 0;
}

/* A socket's path has room for about 100 bytes, so a longer one is reached from its folder. */
static bool attach(int descriptor, const struct room_address *address, bool listens)
{
    const struct room_path path = path_of(address, address->socket);
    if (strlen(path.text) < sizeof((struct sockaddr_un *)NULL)->sun_path)
        return attach_to(descriptor, path.text, listens);
    const int here = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool attached = here >= 0 && chdir(address->folder) == 0;
    if (attached) {
        attached = attach_to(descriptor, address->socket, listens);
        attached &= fchdir(here) == 0;
    }
    give_up_on(here);
    return attached;
}

static int open_socket(const struct room_address *address, bool listens)
{
    const int descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
    if (descriptor < 0 || fcntl(descriptor, F_SETFL, O_NONBLOCK) != 0 ||
        !attach(descriptor, address, listens))
        return give_up_on(descriptor);
    return descriptor;
}

int address_connect(const struct room_address *address)
{
    return open_socket(address, false);
}

int address_listen(const struct room_address *address)
{
    unlink(path_of(address, address->socket).text);
    return open_socket(address, true);
}

/* ---- The lock ---- */

int address_lock(const struct room_address *address)
{
    const int lock = open(path_of(address, address->lock).text,
                          O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
    struct stat status;
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) != 0 || fstat(lock, &status) != 0)
        return give_up_on(lock);
    /* A room that was ending may have deleted the file since it was opened. */
    errno = EWOULDBLOCK;
    if (status.st_nlink == 0 ||
        !files_write(lock, address->name, strlen(address->name), &(size_t){0}))
        return give_up_on(lock);
    return lock;
}

void address_remove(const struct room_address *address)
{
    unlink(path_of(address, address->socket).text);
    unlink(path_of(address, address->lock).text);
}

/* ---- Listing ---- */

/* Whether `file` is the lock of one of this game's rooms, which `address` then is. */
static bool read_lock(struct room_address *address, const char *file)
{
    char name[ROOM_NAME_MAX_BYTES + 1] = "";
    const int lock = open(path_of(address, file).text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    const bool has_name = lock >= 0 && read(lock, name, ROOM_NAME_MAX_BYTES) > 0;
    give_up_on(lock);
    return has_name && name_files(address, name) && strcmp(address->lock, file) == 0;
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct room_address *)left)->name,
                  ((const struct room_address *)right)->name);
}

bool address_list(room_address_array *rooms, koma_error *error)
{
    struct room_address address;
    if (!open_folder(&address, error))
        return false;
    bool fits = true;
    DIR *folder = opendir(address.folder);
    for (const struct dirent *entry = NULL; folder && fits && (entry = readdir(folder)) != NULL;) {
        if (!read_lock(&address, entry->d_name))
            continue;
        const int lock = address_lock(&address);
        if (lock >= 0) {
            address_remove(&address);
            close(lock);
        } else {
            fits = ARRAY_PUSH(rooms, address);
        }
    }
    if (folder)
        closedir(folder);
    if (rooms->count > 0)
        qsort(rooms->at, rooms->count, sizeof *rooms->at, by_name);
    return fits || error_no_memory(error);
}
