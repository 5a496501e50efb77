#include "tui/save/kept.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

#include "tui/save/kept_lines.h"

#define KEPT_SUFFIX ".kept"

enum {
    LOOK_TICKS = KOMA_TICKS_PER_SECOND
};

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
        if (!kept_lines_have(&kept->own, &line))
            took_any |= koma_recorder_keep(recorder, line.text, line.length, NULL) == KOMA_OK;
    if (took_any)
        replace_text(&kept->own, kept_lines_of(koma_recorder_world(recorder)));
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
    replace_text(&kept->file.seen, text);
    struct buffer stored = kept_places_read(&kept->file, kept->version);
    if (recorder) {
        struct buffer news = kept_lines_new(&stored, &kept->stored);
        take_up(kept, recorder, kept_lines_merge(&news, &kept->unwritten));
        buffer_free(&news);
    }
    replace_text(&kept->stored, stored);
}

/* ---- Writing what this game has changed ---- */

/* Takes over `changes`, which include all that is unwritten. False, having changed nothing, if
 * another game got there first. If the disk fails, they are left for later. */
static bool write_changes(struct kept_vars *kept, struct buffer changes)
{
    struct shared_file *file = &kept->file;
    const int failure = file->dir ? kept_places_change(file, kept->version, &changes) : 0;
    if (failure == SHARED_FILE_CHANGED) {
        buffer_free(&changes);
        return false;
    }
    if (file->dir && !failure) {
        replace_text(&kept->stored, kept_lines_merge(&kept->stored, &changes));
        buffer_free(&changes);
    }
    replace_text(&kept->unwritten, changes);
    kept->failure = failure;
    return true;
}

static void retry_writing(struct kept_vars *kept, koma_recorder *recorder)
{
    while (kept->failure && !write_changes(kept, kept_lines_copy(&kept->unwritten)))
        catch_up(kept, recorder);
    shared_file_unlock(&kept->file);
}

void kept_begin(struct kept_vars *kept, koma_recorder *recorder, const char *overrides)
{
    const koma_world *world = koma_recorder_world(recorder);
    kept->version = kept_places_version(koma_world_describe(world).map);
    replace_text(&kept->own, kept_lines_of(world));
    if (kept->own.bytes.count == 0)
        return;
    if (kept->file.dir) {
        find_file(&kept->file);
        shared_file_was_touched(&kept->file);
        catch_up(kept, NULL);
        kept_places_renew(&kept->file, kept->version);
        shared_file_unlock(&kept->file);
    }
    take_up(kept, recorder, kept_lines_merge(&kept->stored, &kept->unwritten));
    struct buffer facts = {0};
    buffer_text(&facts, overrides ? overrides : "");
    take_up(kept, recorder, facts);
}

void kept_follow_edit(struct kept_vars *kept, const koma_map *map)
{
    kept_lines_shift(&kept->stored, kept->version.map, map);
    kept_lines_shift(&kept->unwritten, kept->version.map, map);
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
    struct buffer now = kept_lines_of(koma_recorder_world(step->recorder));
    struct buffer changes = kept_lines_new(&now, &kept->own);
    step->changed = changes.bytes.count > 0;
    step->was_refused =
        step->changed && !write_changes(kept, kept_lines_merge(&kept->unwritten, &changes));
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
    buffer_free(&kept->stored);
    buffer_free(&kept->unwritten);
    buffer_free(&kept->own);
}
