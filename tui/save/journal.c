#include "tui/save/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "tui/files/files.h"
#include "tui/save/quota.h"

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
        const uint64_t room = quota_make_room(journal->dir, bytes, journal->pressed_ns, leaving);
        const uint64_t share = bytes + quota / ROOM_SHARE;
        journal->room_bytes = room < share ? room : share;
        journal->is_crowded = quota - room > quota / 4;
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
    snprintf(name, SAVE_NAME_BYTES, "%s.%s-%06ld-%ld%s", dir->key.text, stamp, now.tv_nsec / 1000,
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
        save_dir_delete(dir, replaced);
    return true;
}

bool journal_reopen(struct journal *journal, const char *file, int lock, uint64_t bytes)
{
    journal->is_open = true;
    journal->descriptor = lock;
    journal->bytes = bytes;
    journal->state_bytes = journal->room_bytes = 0;
    snprintf(journal->file, sizeof journal->file, "%s", file);
    struct stat status;
    if (stat(state_file_path(save_dir_path(journal->dir, file).text).text, &status) == 0)
        journal->state_bytes = (uint64_t)status.st_size;
    if (ftruncate(lock, (off_t)bytes) == 0 && lseek(lock, 0, SEEK_END) >= 0)
        return true;
    journal_close(journal);
    return false;
}

bool journal_create(struct journal *journal, const char *text, size_t size, bool replaces)
{
    const struct save_dir *dir = journal->dir;
    const char *replaced = replaces && journal->is_open ? journal->file : NULL;
    struct journal made = {.dir = dir, .pressed_ns = journal->pressed_ns, .bytes = size};
    struct timespec now;
    char name[SAVE_NAME_BYTES];
    clock_gettime(CLOCK_REALTIME, &now);
    make_name(dir, DRAFT_SUFFIX, now, made.file);
    make_name(dir, SAVE_SUFFIX, now, name);

    if (!save_dir_create(dir) || !reserve_room(&made, size, replaced))
        return false;
    made.descriptor =
        open(save_dir_path(dir, made.file).text, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    made.is_open = made.descriptor >= 0;
    if (!made.is_open)
        return false;
    /* Where locks do not work, no other game can lock the file either, and so none touches it. */
    flock(made.descriptor, LOCK_EX);
    if (!files_write(made.descriptor, text, size, &(size_t){0}) ||
        !publish(&made, name, replaced)) {
        journal_discard(&made);
        return false;
    }
    journal_close(journal);
    *journal = made;
    return true;
}

bool journal_append(struct journal *journal, const char *text, size_t size, size_t *sent)
{
    const size_t before = *sent;
    const bool written = reserve_room(journal, size - before, NULL) &&
                         files_write(journal->descriptor, text, size, sent);
    journal->bytes += *sent - before;
    return written;
}

/* No event is shorter than this line by more than its newline, so at worst a blank line is left. */
void journal_mark_tick(const struct journal *journal, uint32_t tick)
{
    char line[sizeof "4294967295 wait\n"];
    const int size = snprintf(line, sizeof line, "%" PRIu32 " wait\n", tick);
    /* If it fails, so will the next line, and that is reported. */
    (void)!pwrite(journal->descriptor, line, (size_t)size, (off_t)journal->bytes);
}

bool journal_write_state(struct journal *journal, struct state_summary summary,
                         const char *shortcut, size_t size)
{
    const uint64_t bytes = size + STATE_SUMMARY_MAX_BYTES;
    summary.offset = journal->bytes;
    if ((bytes > journal->state_bytes &&
         !reserve_room(journal, bytes - journal->state_bytes, NULL)) ||
        !state_file_write(save_dir_path(journal->dir, journal->file).text, journal->descriptor,
                          &summary, shortcut, size))
        return false;
    journal->state_bytes = bytes;
    return true;
}

bool journal_is_lost(const struct journal *journal)
{
    struct stat status;
    return journal->is_open && fstat(journal->descriptor, &status) == 0 && status.st_nlink == 0;
}

void journal_close(struct journal *journal)
{
    const int cause = errno;
    if (journal->is_open) {
        /* Takes off what is left of a tick's mark. */
        (void)!ftruncate(journal->descriptor, (off_t)journal->bytes);
        close(journal->descriptor);
    }
    journal->is_open = false;
    errno = cause;
}

void journal_discard(struct journal *journal)
{
    const int cause = errno;
    if (journal->is_open)
        save_dir_delete(journal->dir, journal->file);
    errno = cause;
    journal_close(journal);
}
