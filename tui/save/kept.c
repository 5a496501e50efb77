#include "tui/save/kept.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/koma_save.h"
#include "tui/files/files.h"

#define KEPT_SUFFIX ".kept"

/* A busy machine can leave the lock's holder waiting for a second. A longer wait means that it has
 * been stopped. */
enum {
    LOCK_WAIT_MAX_MS = 3000
};

/* ---- Lines ---- */

static struct lines lines_in(const struct buffer *text)
{
    return lines_of(text->bytes.count ? text->bytes.at : "", text->bytes.count, NULL);
}

static struct word name_in(const struct line *line)
{
    struct words words = words_of(line, NULL);
    words_next(&words);
    return words_next(&words);
}

static bool is_same(const char *a, size_t a_size, const char *b, size_t b_size)
{
    return a_size == b_size && (a_size == 0 || memcmp(a, b, a_size) == 0);
}

static bool texts_are_same(const struct buffer *a, const struct buffer *b)
{
    return is_same(a->bytes.at, a->bytes.count, b->bytes.at, b->bytes.count);
}

static bool has_line(const struct buffer *text, const struct line *wanted)
{
    struct lines lines = lines_in(text);
    for (struct line line; lines_next(&lines, &line);)
        if (is_same(line.text, line.length, wanted->text, wanted->length))
            return true;
    return false;
}

static void add_line(struct buffer *text, const struct line *line)
{
    buffer_add(text, line->text, line->length);
    buffer_text(text, "\n");
}

static void replace_text(struct buffer *text, struct buffer replacement)
{
    buffer_free(text);
    *text = replacement;
}

/* Puts a line in place of any for the same variable. */
static void set_line(struct buffer *text, const struct line *newer)
{
    struct buffer result = {.failed = text->failed};
    struct lines lines = lines_in(text);
    for (struct line line; lines_next(&lines, &line);)
        if (!names_equal(name_in(&line), name_in(newer)))
            add_line(&result, &line);
    add_line(&result, newer);
    replace_text(text, result);
}

static struct buffer lines_of_world(const koma_world *world)
{
    char *text = NULL;
    const size_t size = koma_world_kept(world, &text, &(size_t){0});
    struct buffer lines = {0};
    if (size > 0)
        buffer_add(&lines, text, size);
    free(text);
    return lines;
}

/* ---- The file ---- */

/* It may be named for another of the map's paths: see map_key.h. */
static void find_file(struct kept_file *kept)
{
    snprintf(kept->file, sizeof kept->file, "%s" KEPT_SUFFIX, kept->dir->key.text);
    DIR *folder = access(save_dir_path(kept->dir, kept->file).text, F_OK) == 0
                      ? NULL
                      : opendir(kept->dir->folder);
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder)) != NULL;) {
        const char *suffix = strrchr(entry->d_name, '.');
        if (suffix && strcmp(suffix, KEPT_SUFFIX) == 0 &&
            strlen(entry->d_name) < sizeof kept->file &&
            map_key_owns(&kept->dir->key, entry->d_name))
            memcpy(kept->file, entry->d_name, strlen(entry->d_name) + 1);
    }
    if (folder)
        closedir(folder);
}

/* Without the lock the file is still whole, but a change in the very same tick may be missed. */
static void lock(struct kept_file *kept)
{
    kept->lock = open(kept->dir->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    kept->is_locked = kept->lock >= 0;
    int waits_left = kept->lock_is_stuck ? 0 : LOCK_WAIT_MAX_MS;
    while (kept->is_locked && (kept->lock_is_stuck = flock(kept->lock, LOCK_EX | LOCK_NB) != 0) &&
           errno == EWOULDBLOCK && waits_left-- > 0)
        poll(NULL, 0, 1);
}

static void unlock(struct kept_file *kept)
{
    if (kept->is_locked)
        close(kept->lock);
    kept->is_locked = false;
}

/* Gives an errno, or 0. A file that is not there is empty. */
static int read_file(const struct kept_file *kept, struct buffer *text)
{
    const int in = open(save_dir_path(kept->dir, kept->file).text,
                        O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (in < 0)
        return errno == ENOENT ? 0 : errno;
    const int failure = files_read(in, 0, KOMA_REPLAY_MAX_BYTES, text) ? 0 : errno;
    close(in);
    return failure;
}

/* The same. The file appears whole or not at all. */
static int write_file(const struct kept_file *kept)
{
    char name[2 * SAVE_NAME_BYTES];
    snprintf(name, sizeof name, "%s.%ld" DRAFT_SUFFIX, kept->file, (long)getpid());
    const struct save_path draft = save_dir_path(kept->dir, name);
    const struct buffer *text = &kept->known;
    if (text->failed)
        return ENOMEM;
    const int out =
        save_dir_create(kept->dir)
            ? open(draft.text, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600)
            : -1;
    if (out < 0)
        return errno;
    int failure = files_write(out, text->bytes.at, text->bytes.count, &(size_t){0}) ? 0 : errno;
    if (close(out) != 0 ||
        (!failure && rename(draft.text, save_dir_path(kept->dir, kept->file).text) != 0))
        failure = errno;
    if (failure)
        unlink(draft.text);
    return failure;
}

/* ---- Keeping up ---- */

/* A line that does not suit the map, as after an edit, is refused and stays in the file. */
static void take_up(struct kept_file *kept, koma_recorder *recorder, const struct buffer *text,
                    const struct buffer *seen)
{
    struct lines lines = lines_in(text);
    for (struct line line; lines_next(&lines, &line);)
        if (!has_line(seen, &line) && !has_line(&kept->own, &line))
            koma_recorder_keep(recorder, line.text, line.length, NULL);
    replace_text(&kept->own, lines_of_world(koma_recorder_world(recorder)));
}

/* Brings `known` up to date, and gives what it was. */
static struct buffer refresh(struct kept_file *kept)
{
    const struct buffer before = kept->known;
    kept->known = (struct buffer){0};
    kept->failure = kept->dir ? read_file(kept, &kept->known) : 0;
    struct lines lines = lines_in(kept->dir && !kept->failure ? &kept->unwritten : &before);
    for (struct line line; lines_next(&lines, &line);)
        set_line(&kept->known, &line);
    return before;
}

void kept_begin(struct kept_file *kept, koma_recorder *recorder, const char *overrides)
{
    replace_text(&kept->own, lines_of_world(koma_recorder_world(recorder)));
    if (kept->own.bytes.count == 0)
        return;
    if (kept->dir)
        find_file(kept);
    struct buffer scratch = refresh(kept);
    buffer_clear(&scratch);
    take_up(kept, recorder, &kept->known, &scratch);
    buffer_text(&scratch, overrides ? overrides : "");
    take_up(kept, recorder, &scratch, &(struct buffer){0});
    buffer_free(&scratch);
}

void kept_before_step(struct kept_file *kept, koma_recorder *recorder)
{
    if (kept->own.bytes.count == 0 || !kept->dir)
        return;
    lock(kept);
    struct buffer seen = refresh(kept);
    if (!texts_are_same(&seen, &kept->known))
        take_up(kept, recorder, &kept->known, &seen);
    buffer_free(&seen);
}

bool kept_after_step(struct kept_file *kept, const koma_world *world)
{
    struct buffer now = kept->own.bytes.count > 0 ? lines_of_world(world) : (struct buffer){0};
    const bool changed = now.bytes.count > 0 && !texts_are_same(&now, &kept->own);
    struct lines lines = lines_in(&now);
    for (struct line line; changed && lines_next(&lines, &line);) {
        if (!has_line(&kept->own, &line)) {
            set_line(&kept->known, &line);
            set_line(&kept->unwritten, &line);
        }
    }
    if (changed)
        replace_text(&kept->own, now);
    else
        buffer_free(&now);

    /* A file that could not be read must not be replaced. */
    if (kept->dir && kept->unwritten.bytes.count > 0 && !kept->failure) {
        kept->failure = write_file(kept);
        if (!kept->failure)
            buffer_clear(&kept->unwritten);
    }
    unlock(kept);
    return changed;
}

const char *kept_trouble(const struct kept_file *kept)
{
    return kept->failure && kept->unwritten.bytes.count > 0 ? strerror(kept->failure) : NULL;
}

void kept_free(struct kept_file *kept)
{
    buffer_free(&kept->known);
    buffer_free(&kept->unwritten);
    buffer_free(&kept->own);
}
