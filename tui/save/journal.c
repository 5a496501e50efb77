#include "tui/save/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "tui/files/files.h"

enum {
    /* A game reserves 1/256 of the quota at a time, to save looking at the folder for every line.
     * Each game that a player has running can pass the quota by that much. */
    ROOM_SHARE = 256
};

static bool reserve_room(struct journal *journal, uint64_t bytes, const char *leaving)
{
    const uint64_t quota = journal->dir->quota_bytes;
    if (quota == 0)
        return true;
    if (bytes > journal->room_bytes) {
        const uint64_t room = save_dir_make_room(journal->dir, bytes, leaving);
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

/* The names sort by time, and no two processes make the same one. */
static void make_name(const struct save_dir *dir, const char *suffix, struct timespec now,
                      char name[SAVE_NAME_BYTES])
{
    struct tm utc;
    char stamp[sizeof "YYYYMMDD-HHMMSS"] = "";
    if (gmtime_r(&now.tv_sec, &utc))
        strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", &utc);
    snprintf(name, SAVE_NAME_BYTES, "%s.%s-%06ld-%ld%s", dir->map_key, stamp, now.tv_nsec / 1000,
             (long)getpid(), suffix);
}

/* Only a copy that has reached the disk may take the place of the original. */
static bool publish(struct journal *journal, const char *name, const char *replaced)
{
    const struct save_dir *dir = journal->dir;
    if ((replaced && fsync(journal->descriptor) != 0) ||
        rename(save_dir_path(dir, journal->file).text, save_dir_path(dir, name).text) != 0)
        return false;
    memcpy(journal->file, name, sizeof journal->file);
    if (replaced)
        unlink(save_dir_path(dir, replaced).text);
    return true;
}

bool journal_open(struct journal *journal, const struct save_dir *dir, const koma_recording *text,
                  const char *replaced)
{
    struct journal made = {.dir = dir};
    struct timespec now;
    char name[SAVE_NAME_BYTES];
    clock_gettime(CLOCK_REALTIME, &now);
    make_name(dir, DRAFT_SUFFIX, now, made.file);
    make_name(dir, SAVE_SUFFIX, now, name);

    *journal = (struct journal){0};
    if (!save_dir_create(dir) || !reserve_room(&made, text->size, replaced))
        return false;
    made.descriptor =
        open(save_dir_path(dir, made.file).text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (made.descriptor < 0)
        return false;
    /* Where locks do not work, no other game can lock the file either, and so none deletes it. */
    flock(made.descriptor, LOCK_EX);
    if (!files_write(made.descriptor, text->text, text->size, &(size_t){0}) ||
        !publish(&made, name, replaced)) {
        journal_discard(&made);
        return false;
    }
    *journal = made;
    return true;
}

bool journal_append(struct journal *journal, const koma_recording *text, size_t *sent)
{
    return reserve_room(journal, text->size - *sent, NULL) &&
           files_write(journal->descriptor, text->text, text->size, sent);
}

void journal_close(struct journal *journal)
{
    const int cause = errno;
    if (journal->dir)
        close(journal->descriptor);
    journal->dir = NULL;
    errno = cause;
}

void journal_discard(struct journal *journal)
{
    const int cause = errno;
    if (journal->dir)
        unlink(save_dir_path(journal->dir, journal->file).text);
    errno = cause;
    journal_close(journal);
}
