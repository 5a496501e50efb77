/*
 * A small file in the folder of saved games, which several processes read and replace.
 *
 * A replacement takes effect only if the file is still as its writer last read it. That holds
 * however long a process is stopped, and wherever: a writer makes its draft, deletes every other
 * draft, compares the file, and renames its draft. Of two writers, one must find the other's draft
 * or the other's result. So the lock is only for taking turns, and nobody waits long for it.
 */
#ifndef KOMA_SAVE_SHARED_FILE_H
#define KOMA_SAVE_SHARED_FILE_H

#include <sys/stat.h>

#include "tui/save/save_dir.h"

/* Set `dir` and `name`, and zero the rest. */
struct shared_file {
    const struct save_dir *dir;
    char name[SAVE_NAME_BYTES];
    struct buffer seen; /* its text, as last read or written; a missing file is empty */
    struct stat looked; /* at the last shared_file_was_touched */
    bool is_locked;
    bool lock_is_stuck; /* a stopped process has it, so there is no point in waiting */
    int lock;
};

enum {
    SHARED_FILE_CHANGED = -1 /* is no errno */
};

/* Whether it may have changed since the last call. It costs one system call. */
bool shared_file_was_touched(struct shared_file *file);

/* Fills an empty buffer. Gives an errno, or 0. */
int shared_file_read(const struct shared_file *file, struct buffer *text);

/* Takes over `text`. Gives 0, an errno, or SHARED_FILE_CHANGED if another process got there first.
 * It keeps the lock, so that a second try is likely to succeed. */
int shared_file_replace(struct shared_file *file, struct buffer text);

void shared_file_unlock(struct shared_file *file);

#endif
