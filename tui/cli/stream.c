/*
 * A tick's trace line follows that tick's `view` events, so a file's is printed when the next tick
 * begins. A bot must see the line before it sends more, so a stream's is also printed whenever the
 * input runs dry: at once after most events, and after a short wait where a `view` may be on its
 * way, which is in the header and in the middle of a line.
 */
#include "tui/cli/stream.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "core/base/words.h"
#include "tui/files/files.h"

enum {
    READ_BYTES = 1 << 16,
    VIEW_WAIT_MS = 250,
    LINE_START_BYTES = 64, /* enough for a tick and an event's word */
};

struct stream {
    struct playback *playback;
    koma_replay *replay;
    ARRAY(char) unread; /* the start of a line */
    size_t total_bytes;
    bool started; /* the header is over, and the world is made */
};

static struct place stream_place(const struct stream *stream)
{
    const koma_replay_info info = koma_replay_describe(stream->replay);
    return (struct place){info.name, info.line_count + 1, 0};
}

static koma_replay_stage stage_of(const struct stream *stream)
{
    return koma_replay_describe(stream->replay).stage;
}

static bool advance(struct stream *stream)
{
    if (!stream->started && !playback_start(stream->playback))
        return false;
    stream->started = true;
    return playback_advance(stream->playback);
}

/* A runner that is short of the end has stopped at --until. After a failure the trace is over, so a
 * bot that was kept on would wait for ever. */
static bool wants_more(const struct stream *stream)
{
    const struct playback *playback = stream->playback;
    return stage_of(stream) != KOMA_REPLAY_ENDED &&
           (!stream->started || koma_runner_done(playback->runner)) &&
           !(playback->options->trace && playback->has_shown_all);
}

static bool take_line(struct stream *stream, const char *text, size_t size)
{
    return koma_replay_read(stream->replay, text, size, &stream->playback->error) == KOMA_OK &&
           (stage_of(stream) < KOMA_REPLAY_IN_EVENTS || advance(stream));
}

/* The bytes before `fresh` hold no newline. */
static bool take_whole_lines(struct stream *stream, size_t fresh)
{
    char *line = stream->unread.at;
    const char *end = line + stream->unread.count;
    for (char *at = line + fresh;
         wants_more(stream) && (at = memchr(at, '\n', (size_t)(end - at))) != NULL; line = ++at)
        if (!take_line(stream, line, (size_t)(at - line) + 1))
            return false;
    stream->unread.count = (uint32_t)(end - line);
    if (line != stream->unread.at)
        memmove(stream->unread.at, line, stream->unread.count);
    return true;
}

static bool input_arrives(int within_ms)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, within_ms) != 0;
}

static bool show_if_awaited(struct stream *stream)
{
    struct playback *playback = stream->playback;
    const bool has_map = *files_map_name_of(stream->replay) || playback->options->edited_map;
    if (!playback->options->trace || stage_of(stream) == KOMA_REPLAY_EMPTY)
        return true;
    if (!stream->started &&
        (!has_map || stage_of(stream) == KOMA_REPLAY_IN_MAP || playback->traced_ticks > 0))
        return true;
    if (input_arrives(stream->started && stream->unread.count == 0 ? 0 : VIEW_WAIT_MS))
        return true;
    if (!stream->started && !playback_start(playback))
        return false;
    playback_show(playback);
    return true;
}

/* Returns how many bytes came: 0 at the end of the input, and -1 on failure. */
static ssize_t read_more(struct stream *stream)
{
    koma_error *error = &stream->playback->error;
    if (!ARRAY_RESERVE(&stream->unread, (size_t)stream->unread.count + READ_BYTES)) {
        error_no_memory(error);
        return -1;
    }
    ssize_t size = 0;
    /* The other end may have made the pipe non-blocking. */
    while ((size = read(STDIN_FILENO, stream->unread.at + stream->unread.count, READ_BYTES)) < 0 &&
           errno == EAGAIN)
        input_arrives(-1);
    if (size < 0) {
        error_set(error, KOMA_UNREADABLE, stream_place(stream), "cannot read: %s", strerror(errno));
        return -1;
    }
    stream->unread.count += (uint32_t)size;
    stream->total_bytes += (size_t)size;
    if (stream->total_bytes > KOMA_REPLAY_MAX_BYTES) {
        error_set(error, KOMA_OVER_LIMIT, stream_place(stream),
                  "a replay may have at most %d bytes", KOMA_REPLAY_MAX_BYTES);
        return -1;
    }
    return size;
}

/* Whether the reader is sure to refuse the unfinished line, so that there is no need to wait for
 * the rest of it. */
static bool is_too_long(const struct stream *stream)
{
    if (stream->unread.count <= 2 * KOMA_REPLAY_LINE_MAX_BYTES ||
        stage_of(stream) == KOMA_REPLAY_IN_MAP)
        return false;
    const struct line start = {.text = stream->unread.at, .length = LINE_START_BYTES};
    struct words words = words_of(&start, NULL);
    words_next(&words);
    return !words_accept(&words, "keep");
}

static bool read_all(struct stream *stream)
{
    while (wants_more(stream)) {
        const size_t fresh = stream->unread.count;
        const ssize_t size = show_if_awaited(stream) ? read_more(stream) : -1;
        if (size == 0)
            return fresh == 0 || take_line(stream, stream->unread.at, fresh);
        if (size < 0 || !take_whole_lines(stream, fresh))
            return false;
        if (is_too_long(stream))
            return take_line(stream, stream->unread.at, stream->unread.count);
    }
    return true;
}

void stream_play(struct playback *playback, koma_replay *replay)
{
    struct stream stream = {.playback = playback, .replay = replay};
    if (read_all(&stream) && koma_replay_read(replay, NULL, 0, &playback->error) == KOMA_OK)
        advance(&stream);
    cli_warn_of_replay(replay, false);
    ARRAY_FREE(&stream.unread);
}
