#include "tui/save/kept.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

#include "core/koma_save.h"

#define KEPT_SUFFIX ".kept"

enum {
    LOOK_TICKS = KOMA_TICKS_PER_SECOND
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

static bool has_line(const struct buffer *text, const struct line *wanted)
{
    struct lines lines = lines_in(text);
    for (struct line line; lines_next(&lines, &line);)
        if (line.length == wanted->length && memcmp(line.text, wanted->text, line.length) == 0)
            return true;
    return false;
}

static bool has_variable(const struct buffer *text, struct word name)
{
    struct lines lines = lines_in(text);
    for (struct line line; lines_next(&lines, &line);)
        if (names_equal(name_in(&line), name))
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

/* The lines of `newer`, after those of `older` that are for other variables. */
static struct buffer merge(const struct buffer *older, const struct buffer *newer)
{
    struct buffer result = {.failed = older->failed || newer->failed};
    struct lines lines = lines_in(older);
    for (struct line line; lines_next(&lines, &line);)
        if (!has_variable(newer, name_in(&line)))
            add_line(&result, &line);
    buffer_add(&result, newer->bytes.at, newer->bytes.count);
    return result;
}

/* The lines of `text` that `known` lacks. */
static struct buffer new_lines(const struct buffer *text, const struct buffer *known)
{
    struct buffer result = {.failed = text->failed};
    struct lines lines = lines_in(text);
    for (struct line line; lines_next(&lines, &line);)
        if (!has_line(known, &line))
            add_line(&result, &line);
    return result;
}

static struct buffer lines_of_world(const koma_recorder *recorder)
{
    char *text = NULL;
    const size_t size = koma_world_kept(koma_recorder_world(recorder), &text, &(size_t){0});
    struct buffer lines = {0};
    buffer_add(&lines, text, size);
    free(text);
    return lines;
}

/* ---- Taking up what other games have changed ---- */

/* It may be named for another of the map's paths: see map_key.h. */
static void find_file(struct shared_file *file)
{
    snprintf(file->name, sizeof file->name, "%s" KEPT_SUFFIX, file->dir->key.text);
    DIR *folder = access(save_dir_path(file->dir, file->name).text, F_OK) == 0
                      ? NULL
                      : opendir(file->dir->folder);
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder)) != NULL;) {
        const char *suffix = strrchr(entry->d_name, '.');
        if (suffix && strcmp(suffix, KEPT_SUFFIX) == 0 &&
            strlen(entry->d_name) < sizeof file->name &&
            map_key_owns(&file->dir->key, entry->d_name))
            memcpy(file->name, entry->d_name, strlen(entry->d_name) + 1);
    }
    if (folder)
        closedir(folder);
}

/* Takes over `text`. A line that does not suit the map, as after an edit, is refused and stays in
 * the file. */
static void take_up(struct kept_vars *kept, koma_recorder *recorder, struct buffer text)
{
    bool took_any = false;
    struct lines lines = lines_in(&text);
    for (struct line line; lines_next(&lines, &line);)
        if (!has_line(&kept->own, &line))
            took_any |= koma_recorder_keep(recorder, line.text, line.length, NULL) == KOMA_OK;
    if (took_any)
        replace_text(&kept->own, lines_of_world(recorder));
    buffer_free(&text);
}

/* Reads the file again. `recorder` is given what is new in it, unless that is NULL. */
static void catch_up(struct kept_vars *kept, koma_recorder *recorder)
{
    struct buffer text = {0};
    if (shared_file_read(&kept->file, &text) != 0) {
        buffer_free(&text);
        return;
    }
    if (recorder) {
        struct buffer news = new_lines(&text, &kept->file.seen);
        take_up(kept, recorder, merge(&news, &kept->unwritten));
        buffer_free(&news);
    }
    replace_text(&kept->file.seen, text);
}

void kept_begin(struct kept_vars *kept, koma_recorder *recorder, const char *overrides)
{
    replace_text(&kept->own, lines_of_world(recorder));
    if (kept->own.bytes.count == 0)
        return;
    if (kept->file.dir) {
        find_file(&kept->file);
        shared_file_was_touched(&kept->file);
        catch_up(kept, NULL);
    }
    take_up(kept, recorder, merge(&kept->file.seen, &kept->unwritten));
    struct buffer facts = {0};
    buffer_text(&facts, overrides ? overrides : "");
    take_up(kept, recorder, facts);
}

/* ---- Writing what this game has changed ---- */

/* Takes over `changes`, which include all that is unwritten. False, having changed nothing, if
 * another game got there first. If the disk fails, they are left for later. */
static bool write_changes(struct kept_vars *kept, struct buffer changes)
{
    struct shared_file *file = &kept->file;
    const int failure = file->dir ? shared_file_replace(file, merge(&file->seen, &changes)) : 0;
    if (failure == SHARED_FILE_CHANGED) {
        buffer_free(&changes);
        return false;
    }
    if (file->dir && !failure)
        buffer_free(&changes);
    replace_text(&kept->unwritten, changes);
    kept->failure = failure;
    return true;
}

static void retry_writing(struct kept_vars *kept, koma_recorder *recorder)
{
    while (kept->failure && !write_changes(kept, merge(&(struct buffer){0}, &kept->unwritten)))
        catch_up(kept, recorder);
    shared_file_unlock(&kept->file);
}

struct kept_step {
    struct kept_vars *kept;
    const koma_recorder *recorder;
    bool changed, was_refused;
};

static bool approve_step(void *context)
{
    struct kept_step *step = context;
    struct kept_vars *kept = step->kept;
    struct buffer now = lines_of_world(step->recorder);
    struct buffer changes = new_lines(&now, &kept->own);
    step->changed = changes.bytes.count > 0;
    step->was_refused = step->changed && !write_changes(kept, merge(&kept->unwritten, &changes));
    if (step->changed && !step->was_refused)
        replace_text(&kept->own, now);
    else
        buffer_free(&now);
    buffer_free(&changes);
    return !step->was_refused;
}

koma_status kept_step(struct kept_vars *kept, koma_recorder *recorder, bool *changed)
{
    if (kept->own.bytes.count == 0)
        return koma_recorder_step(recorder);
    if (kept->file.dir && ++kept->ticks_unlooked >= LOOK_TICKS) {
        kept->ticks_unlooked = 0;
        if (shared_file_was_touched(&kept->file))
            catch_up(kept, recorder);
        retry_writing(kept, recorder);
    }
    for (;;) {
        struct kept_step step = {.kept = kept, .recorder = recorder};
        const koma_status status = koma_recorder_try_step(recorder, approve_step, &step);
        if (!step.was_refused) {
            shared_file_unlock(&kept->file);
            *changed |= step.changed;
            return status;
        }
        catch_up(kept, recorder);
    }
}

void kept_end(struct kept_vars *kept)
{
    retry_writing(kept, NULL);
}

const char *kept_trouble(const struct kept_vars *kept)
{
    return kept->failure ? strerror(kept->failure) : NULL;
}

void kept_free(struct kept_vars *kept)
{
    buffer_free(&kept->file.seen);
    buffer_free(&kept->unwritten);
    buffer_free(&kept->own);
}
