#include "tui/save/shared_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include "tui/files/files.h"
#include "tui/system/clock.h"

enum {
    LOCK_WAIT_MAX_MS = 200
};

bool shared_file_was_touched(struct shared_file *file)
{
    return files_has_changed(save_dir_path(file->dir, file->name).text, &file->looked);
}

int shared_file_read(const struct shared_file *file, struct buffer *text)
{
    const int in = open(save_dir_path(file->dir, file->name).text,
                        O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (in < 0)
        return errno == ENOENT ? 0 : errno;
    const int failure = files_read(in, 0, KOMA_REPLAY_MAX_BYTES, text) ? 0 : errno;
    close(in);
    return failure;
}

static void lock(struct shared_file *file)
{
    if (file->is_locked)
        return;
    file->lock = open(file->dir->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    file->is_locked = file->lock >= 0;
    int waits_left = file->lock_is_stuck ? 0 : LOCK_WAIT_MAX_MS;
    while (file->is_locked && (file->lock_is_stuck = flock(file->lock, LOCK_EX | LOCK_NB) != 0) &&
           errno == EWOULDBLOCK && waits_left-- > 0)
        poll(NULL, 0, 1);
}

void shared_file_unlock(struct shared_file *file)
{
    if (file->is_locked)
        close(file->lock);
    file->is_locked = false;
}

/* Each of these two gives what shared_file_replace does. */

static int write_draft(const char *path, const struct buffer *text)
{
    const int out = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (out < 0)
        return errno;
    const int failure =
        files_write(out, text->bytes.at, text->bytes.count, &(size_t){0}) ? 0 : errno;
    return close(out) != 0 ? errno : failure;
}

static int compare_with_seen(const struct shared_file *file)
{
    struct buffer text = {0};
    const int failure = shared_file_read(file, &text);
    const bool is_same = text.bytes.count == file->seen.bytes.count &&
                         (text.bytes.count == 0 ||
                          memcmp(text.bytes.at, file->seen.bytes.at, text.bytes.count) == 0);
    buffer_free(&text);
    return failure || is_same ? failure : SHARED_FILE_CHANGED;
}

int shared_file_replace(struct shared_file *file, struct buffer text)
{
    char name[2 * SAVE_NAME_BYTES];
    snprintf(name, sizeof name, "%s.%ld-%" PRIx32 DRAFT_SUFFIX, file->name, (long)getpid(),
             (uint32_t)clock_now_ns());
    const struct save_path draft = save_dir_path(file->dir, name);

    int failure = text.failed ? ENOMEM : 0;
    if (!failure && !save_dir_create(file->dir))
        failure = errno;
    lock(file);
    failure = failure ? failure : write_draft(draft.text, &text);
    failure = failure ? failure : save_dir_delete_others(file->dir, file->name, DRAFT_SUFFIX, name);
    failure = failure ? failure : compare_with_seen(file);
    if (!failure && rename(draft.text, save_dir_path(file->dir, file->name).text) != 0)
        failure = errno == ENOENT ? SHARED_FILE_CHANGED : errno;
    if (failure)
        unlink(draft.text);
    buffer_free(failure ? &text : &file->seen);
    if (!failure)
        file->seen = text;
    return failure;
}
