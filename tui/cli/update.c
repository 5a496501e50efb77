#include "tui/cli/update.h"

#include <inttypes.h>

#include "core/base/file.h"
#include "core/base/words.h"
#include "tui/files/files.h"
#include "tui/files/map_line.h"

bool update_as_recording(const koma_replay *replay, const koma_map *map, koma_error *error)
{
    const koma_recorder_def def = {.from = replay, .skips_hashes = true};
    koma_recorder *recorder = koma_recorder_create(map, &def, error);
    if (!recorder)
        return false;
    koma_recorder_end(recorder);
    const koma_recording recording = koma_recorder_text(recorder);
    const bool updated = recording.failed ? error_no_memory(error)
                                          : files_replace(koma_replay_describe(replay).name,
                                                          recording.text, recording.size, error);
    koma_recorder_destroy(recorder);
    return updated;
}

/* A hash can stand between two events of one tick. So the file is read again as far as each hash,
 * and a runner follows. */
struct rewrite {
    koma_replay_info info;
    const koma_map *map;
    char *map_line; /* what is to follow `map`; NULL to leave that alone */
    koma_replay *so_far;
    koma_runner *runner;
    const char *read, *copied; /* how far the old text has gone into `so_far`, and into `out` */
    struct buffer out;
    bool drops_rows; /* of a saved state, which may no longer be true */
    koma_error *error;
};

/* Copies the old text up to `word`, and skips that, for the caller to write another. */
static struct buffer *replace(struct rewrite *rewrite, struct word word)
{
    buffer_add(&rewrite->out, rewrite->copied, (size_t)(word.text - rewrite->copied));
    rewrite->copied = word.text + word.length;
    return &rewrite->out;
}

static bool renew_hash(struct rewrite *rewrite, struct word hash, const char *next_line)
{
    koma_error *error = rewrite->error;
    const size_t size = (size_t)(next_line - rewrite->read);
    if (koma_replay_read(rewrite->so_far, rewrite->read, size, error) != KOMA_OK)
        return false;
    rewrite->read = next_line;
    if (!rewrite->runner)
        rewrite->runner = koma_runner_create(rewrite->so_far, rewrite->map,
                                             &(koma_runner_def){.skips_hashes = true}, error);
    if (!rewrite->runner || koma_runner_seek(rewrite->runner, UINT32_MAX, error) != KOMA_OK)
        return false;
    buffer_format(replace(rewrite, hash), "%016" PRIx64,
                  koma_world_hash(koma_runner_world(rewrite->runner)));
    return true;
}

static bool rewrite_line(struct rewrite *rewrite, const struct line *line, const char *next_line)
{
    struct words words = words_of(line, NULL);
    const struct word first = words_next(&words);
    const char digit = first.text[*first.text == '+' && first.length > 1];
    const struct word verb = digit >= '0' && digit <= '9' ? words_next(&words) : first;
    rewrite->drops_rows = word_is(verb, "state") || (rewrite->drops_rows && line_row(line));
    if (rewrite->drops_rows)
        replace(rewrite, (struct word){line->text, (size_t)(next_line - line->text)});
    if (word_is(verb, "check"))
        return renew_hash(rewrite, words_next(&words), next_line);
    if (word_is(first, "rules") && rewrite->info.has_unknown_rules)
        buffer_integer(replace(rewrite, words_next(&words)), KOMA_RULES_VERSION);
    if (word_is(first, "map") && rewrite->map_line)
        buffer_text(replace(rewrite, words_rest(&words)), rewrite->map_line);
    if (word_is(first, "koma-replay") && rewrite->map_line && !*rewrite->info.map_name)
        buffer_format(replace(rewrite, (struct word){line_end(line), 0}), "%smap %s",
                      *line_end(line) == '\r' ? "\r\n" : "\n", rewrite->map_line);
    return true;
}

static bool rewrite_file(struct rewrite *rewrite, const char *text, size_t size)
{
    rewrite->read = rewrite->copied = text;
    struct lines lines = lines_of(text, size, NULL);
    for (struct line line; lines_next(&lines, &line);)
        if (line_has_content(&line) && !rewrite_line(rewrite, &line, lines.at))
            return false;
    const struct buffer *out = replace(rewrite, (struct word){text + size, 0});
    if (out->failed)
        return error_no_memory(rewrite->error);
    return files_replace(rewrite->info.name, out->bytes.at, out->bytes.count, rewrite->error);
}

bool update_in_place(const koma_replay *replay, const koma_map *map, const char *map_name,
                     koma_error *error)
{
    struct rewrite rewrite = {.info = koma_replay_describe(replay), .map = map, .error = error};
    const char *path = rewrite.info.name;
    if (map_name && !files_are_same(map_name, rewrite.info.map_path)) {
        rewrite.map_line = map_line_name(map_name, path);
        if (!rewrite.map_line)
            return error_set(error, KOMA_BAD_ARGUMENT, (struct place){.file = path},
                             "no 'map' line here can name %s; rename it, or give --embed",
                             map_name);
    }
    size_t size = 0;
    char *text = file_read(path, KOMA_REPLAY_MAX_BYTES, &size, error);
    rewrite.so_far = koma_replay_create(path);
    const bool updated =
        text && (rewrite.so_far ? rewrite_file(&rewrite, text, size) : error_no_memory(error));
    koma_runner_destroy(rewrite.runner);
    koma_replay_destroy(rewrite.so_far);
    buffer_free(&rewrite.out);
    free(rewrite.map_line);
    free(text);
    return updated;
}
