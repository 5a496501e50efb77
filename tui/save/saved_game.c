#include "tui/save/saved_game.h"

#include <fcntl.h>
#include <unistd.h>

#include "core/base/number.h"
#include "tui/files/files.h"

enum {
    /* Of a game that has a state file, what is first read from before that: enough for most lines.
     */
    LEAD_BYTES = 64
};

/* What the lines of a recording have told, from its last one back. */
struct scan {
    struct saved_game save;
    bool timed;
    bool starts_in_scene, starts_from_state;
    char scene[NAME_MAX_BYTES + 1];
};

static void scan_line(struct scan *scan, const struct line *line)
{
    struct words words = words_of(line, NULL);
    const struct word first = words_next(&words);
    const struct word second = words_next(&words);
    uint64_t tick = 0;
    const bool is_event = number_parse_unsigned(first.text, first.length, &tick) == NUMBER_OK;
    if (is_event && !scan->timed && tick <= KOMA_TICKS_MAX) {
        scan->save.ticks = (uint32_t)tick;
        scan->timed = true;
    }
    const bool starts_in_scene = word_is(first, "start") && word_is(second, "scene");
    scan->starts_in_scene |= starts_in_scene;
    scan->save.played |= is_event && second.length > 0 && *second.text == '+';
    /* A game that starts from a state, or under rules 1 from a checkpoint, may be all that is left
     * of one that was played. */
    scan->save.played |= scan->starts_in_scene && word_is(first, "rules") && word_is(second, "1");
    scan->starts_from_state = word_is(first, "resume") ||
                              (scan->starts_from_state && !is_event && !word_is(first, "embed"));

    if (!*scan->scene && (starts_in_scene || (is_event && word_is(second, "checkpoint") &&
                                              words_accept(&words, "scene")))) {
        const struct word name = words_next(&words);
        snprintf(scan->scene, sizeof scan->scene, "%.*s", (int)name.length, name.text);
    }
}

/* Reads the lines last to first, since all that a menu shows is usually near the end. */
static void scan_file(struct scan *scan, const char *path, uint64_t offset)
{
    struct buffer text = {0};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    files_read(descriptor, offset, UINT64_MAX, &text);
    close(descriptor);
    for (size_t end = text.bytes.count;
         end > 0 && !(scan->timed && scan->save.played && *scan->scene);) {
        size_t start = end - 1;
        while (start > 0 && text.bytes.at[start - 1] != '\n')
            start--;
        const struct line line = line_of(text.bytes.at + start, end - start, (struct place){0});
        if (line.has_newline && (start > 0 || offset == 0))
            scan_line(scan, &line);
        end = start;
    }
    buffer_free(&text);
}

struct saved_game saved_game_describe(const struct save_dir *dir, const struct save_file *item)
{
    const struct save_path path = save_dir_path(dir, item->file);
    struct scan scan = {.save.played_ns = item->played_ns};
    memcpy(scan.save.file, item->file, sizeof item->file);
    struct state_summary state;
    uint64_t offset = 0;
    if (state_file_peek(path.text, &state)) {
        scan.save.played = state.played;
        memcpy(scan.scene, state.scene, sizeof scan.scene);
        offset = state.offset;
    }
    /* The last event may be a long one, such as a saved state. */
    uint64_t lead = LEAD_BYTES;
    do {
        offset -= lead < offset ? lead : offset;
        lead *= 8;
        scan_file(&scan, path.text, offset);
    } while (!scan.timed && offset > 0);
    scan.save.played |= scan.starts_from_state && !item->has_state;
    printable_copy(scan.save.scene, sizeof scan.save.scene, scan.scene);
    return scan.save;
}

static bool was_once_owned(const struct save_dir *dir, const struct save_file *item)
{
    return !item->has_state && !map_key_owns(&dir->key, item->file) &&
           map_key_once_owned(&dir->key, item->file, save_dir_path(dir, item->file).text);
}

uint32_t saved_game_list(const struct save_dir *dir, const char *except, struct saved_game *saves,
                         uint32_t capacity)
{
    save_file_array items = save_dir_find(dir, dir->key.stem);
    uint32_t count = 0;
    saves[0] = (struct saved_game){0};
    /* Games that are surely this map's come before those that probably are. */
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < items.count && count < capacity; i++) {
            const struct save_file *item = &items.at[i];
            if (item->is_draft || strcmp(item->file, except) == 0 ||
                !(pass == 0 ? map_key_owns(&dir->key, item->file) : was_once_owned(dir, item)))
                continue;
            const struct saved_game save = saved_game_describe(dir, item);
            if (save.played || (pass == 0 && !*saves[0].file))
                saves[count] = save;
            count += save.played;
        }
    ARRAY_FREE(&items);
    return count;
}
