#include "tui/save/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "tui/files/files.h"

enum {
    /* A player's games at once can together pass the quota by this share of it each. */
    ROOM_SHARE = 256
};

static bool take_room(struct journal *journal, uint64_t bytes, const char *leaving)
{
    const uint64_t quota = journal->shelf->quota_bytes;
    if (quota == 0)
        return true;
    if (bytes > journal->room_bytes) {
        const uint64_t room = shelf_make_room(journal->shelf, bytes, leaving);
        const uint64_t share = bytes + quota / ROOM_SHARE;
        journal->room_bytes = room < share ? room : share;
    }
    if (bytes > journal->room_bytes) {
        errno = EDQUOT;
        return false;
    }
    journal->room_bytes -= bytes;
    return true;
}

/* Sorts by time, and is unique among processes. */
static void make_name(const struct shelf *shelf, const char *suffix, struct timespec now,
                      char name[SAVE_NAME_BYTES])
{
    struct tm utc;
    char stamp[sizeof "YYYYMMDD-HHMMSS"] = "";
    if (gmtime_r(&now.tv_sec, &utc))
        strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", &utc);
    snprintf(name, SAVE_NAME_BYTES, "%s.%s-%06ld-%ld%s", shelf->map_key, stamp, now.tv_nsec / 1000,
             (long)getpid(), suffix);
}

/* Only a copy that has reached the disk may take the place of the original. */
static bool publish(struct journal *journal, const char *name, const char *replaced)
{
    const struct shelf *shelf = journal->shelf;
    if ((replaced && fsync(journal->descriptor) != 0) ||
        rename(shelf_path(shelf, journal->file).text, shelf_path(shelf, name).text) != 0)
        return false;
    memcpy(journal->file, name, sizeof journal->file);
    if (replaced)
        unlink(shelf_path(shelf, replaced).text);
    return true;
}

bool journal_open(struct journal *journal, const struct shelf *shelf, const struct buffer *text,
                  const char *replaced)
{
    struct journal made = {.shelf = shelf};
    struct timespec now;
    char name[SAVE_NAME_BYTES];
    clock_gettime(CLOCK_REALTIME, &now);
    make_name(shelf, DRAFT_SUFFIX, now, made.file);
    make_name(shelf, SAVE_SUFFIX, now, name);

    *journal = (struct journal){0};
    if (!shelf_create(shelf) || !take_room(&made, text->bytes.count, replaced))
        return false;
    made.descriptor =
        open(shelf_path(shelf, made.file).text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (made.descriptor < 0)
        return false;
    /* Where locks do not work, no other game can lock the file either, and so none deletes it. */
    flock(made.descriptor, LOCK_EX);
    if (!files_write(made.descriptor, text, &(size_t){0}) || !publish(&made, name, replaced)) {
        journal_discard(&made);
        return false;
    }
    *journal = made;
    return true;
}

bool journal_append(struct journal *journal, const struct buffer *text, size_t *sent)
{
    return take_room(journal, text->bytes.count - *sent, NULL) &&
           files_write(journal->descriptor, text, sent);
}

void journal_close(struct journal *journal)
{
    const int cause = errno;
    if (journal->shelf)
        close(journal->descriptor);
    journal->shelf = NULL;
    errno = cause;
}

void journal_discard(struct journal *journal)
{
    const int cause = errno;
    if (journal->shelf)
        unlink(shelf_path(journal->shelf, journal->file).text);
    errno = cause;
    journal_close(journal);
}
