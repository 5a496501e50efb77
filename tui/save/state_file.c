#include "tui/save/state_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "core/base/number.h"
#include "tui/files/files.h"
#include "tui/system/clock.h"

#define OPENING "// koma-state-1"

enum {
    SEAL_SAMPLE_BYTES = 4096
};

static struct save_path with_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    const size_t length =
        dot && strcmp(dot, SAVE_SUFFIX) == 0 ? (size_t)(dot - path) : strlen(path);
    struct save_path result;
    snprintf(result.text, sizeof result.text, "%.*s%s", (int)length, path, suffix);
    return result;
}

struct save_path state_file_path(const char *path)
{
    return with_suffix(path, STATE_SUFFIX);
}

/* What ties a state file together, and to its saved game. */
struct seals {
    uint64_t shortcut, recording;
};

/* A hash of both ends of the recording up to `offset`. False if it is shorter. */
static bool seal_recording(int descriptor, uint64_t offset, uint64_t *seal)
{
    const uint64_t sample = offset < SEAL_SAMPLE_BYTES ? offset : SEAL_SAMPLE_BYTES;
    struct buffer ends = {0};
    const bool read = files_read(descriptor, 0, sample, &ends) &&
                      files_read(descriptor, offset - sample, offset, &ends) &&
                      ends.bytes.count == 2 * sample;
    *seal = XXH64(ends.bytes.at, ends.bytes.count, offset);
    buffer_free(&ends);
    return read;
}

static void stamp(const char *file, int64_t played_ns)
{
    const struct timespec time = {(time_t)(played_ns / NS_PER_SECOND),
                                  (long)(played_ns % NS_PER_SECOND)};
    utimensat(AT_FDCWD, file, (const struct timespec[]){time, time}, AT_SYMLINK_NOFOLLOW);
}

void state_file_stamp(const char *path, int64_t played_ns)
{
    stamp(state_file_path(path).text, played_ns);
}

bool state_file_write(const char *path, int descriptor, const struct state_summary *summary,
                      const char *shortcut, size_t size)
{
    struct seals seals = {.shortcut = XXH64(shortcut, size, 0)};
    const struct save_path draft = with_suffix(path, STATE_SUFFIX DRAFT_SUFFIX);
    const int out =
        seal_recording(descriptor, summary->offset, &seals.recording)
            ? open(draft.text, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600)
            : -1;
    if (out < 0)
        return false;
    const bool written = dprintf(out, OPENING " %" PRIu64 " %" PRIu64 " %" PRIu64 " %s %s\n",
                                 seals.shortcut, seals.recording, summary->offset,
                                 summary->played ? "played" : "unplayed", summary->scene) > 0 &&
                         files_write(out, shortcut, size, &(size_t){0});
    if (close(out) == 0 && written) {
        stamp(draft.text, summary->played_ns);
        if (rename(draft.text, state_file_path(path).text) == 0)
            return true;
    }
    const int cause = errno;
    unlink(draft.text);
    errno = cause;
    return false;
}

static bool take_number(struct words *words, uint64_t *number)
{
    const struct word word = words_next(words);
    return number_parse_unsigned(word.text, word.length, number) == NUMBER_OK;
}

/* Reads up to `max_bytes` of the file. Returns where the shortcut starts in `text`, or 0. */
static size_t read_start(const char *path, uint64_t max_bytes, struct buffer *text,
                         struct state_summary *summary, struct seals *seals)
{
    const int in = open(state_file_path(path).text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (in < 0)
        return 0;
    struct stat status;
    const bool read = fstat(in, &status) == 0 && files_read(in, 0, max_bytes, text);
    close(in);
    if (!read || text->bytes.count < sizeof OPENING ||
        memcmp(text->bytes.at, OPENING " ", sizeof OPENING) != 0)
        return 0;

    struct lines lines = lines_of(text->bytes.at, text->bytes.count, NULL);
    struct line line;
    lines_next(&lines, &line);
    struct words words = words_of(&line, NULL);
    words.at += sizeof OPENING;
    *summary = (struct state_summary){.played_ns = clock_ns_of(status.st_mtim)};
    if (!line.has_newline || !take_number(&words, &seals->shortcut) ||
        !take_number(&words, &seals->recording) || !take_number(&words, &summary->offset))
        return 0;
    summary->played = word_is(words_next(&words), "played");
    const struct word scene = words_next(&words);
    snprintf(summary->scene, sizeof summary->scene, "%.*s", (int)scene.length, scene.text);
    return (size_t)(lines.at - text->bytes.at);
}

bool state_file_peek(const char *path, struct state_summary *summary)
{
    struct buffer text = {0};
    const bool read =
        read_start(path, STATE_SUMMARY_MAX_BYTES, &text, summary, &(struct seals){0}) > 0;
    buffer_free(&text);
    return read;
}

enum state_fit state_file_read(const char *path, int descriptor, struct buffer *shortcut,
                               uint64_t *offset)
{
    struct state_summary summary = {0};
    struct seals seals = {0};
    const size_t start = read_start(path, UINT64_MAX, shortcut, &summary, &seals);
    if (start == 0 ||
        XXH64(shortcut->bytes.at + start, shortcut->bytes.count - start, 0) != seals.shortcut)
        return STATE_UNSOUND;
    *offset = summary.offset;
    uint64_t seal = 0;
    return seal_recording(descriptor, summary.offset, &seal) && seal == seals.recording
               ? STATE_FITS
               : STATE_SOUND;
}
