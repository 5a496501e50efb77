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

#include "core/replay/reader.h"

enum {
    READ_BYTES = 1 << 16,
    VIEW_WAIT_MS = 250,
};

struct stream {
    struct playback *playback;
    struct reader reader;
    ARRAY(char) unread; /* the start of a line */
    size_t total_bytes;
    bool started; /* the header is over, and the world is made */
};

static struct place stream_place(const struct stream *stream)
{
    const struct replay *replay = stream->reader.replay;
    return (struct place){replay_text(replay, replay->path), stream->reader.line + 1, 0};
}

static bool advance(struct stream *stream)
{
    if (!stream->started && !playback_start(stream->playback))
        return false;
    stream->started = true;
    return playback_advance(stream->playback);
}

static bool wants_more(const struct stream *stream)
{
    return stream->reader.stage != READER_AT_END &&
           stream->reader.replay->ticks <= stream->playback->options->until_tick;
}

static bool take_line(struct stream *stream, const char *text, size_t size)
{
    return reader_take_line(&stream->reader, text, size, &stream->playback->error) &&
           (stream->reader.stage < READER_IN_EVENTS || advance(stream));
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
    const bool has_map = playback->replay->map_name || playback->options->edited_map;
    if (!playback->options->trace || stream->reader.stage == READER_AT_START)
        return true;
    if (!stream->started && (!has_map || stream->reader.in_map || playback->traced_ticks > 0))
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
    /* The other end may have made the pipe non-blocking. */
    input_arrives(-1);
    const ssize_t size = read(STDIN_FILENO, stream->unread.at + stream->unread.count, READ_BYTES);
    if (size < 0) {
        error_set(error, KOMA_UNREADABLE, stream_place(stream), "cannot read: %s", strerror(errno));
        return -1;
    }
    stream->unread.count += (uint32_t)size;
    stream->total_bytes += (size_t)size;
    if (stream->total_bytes > REPLAY_MAX_BYTES) {
        error_set(error, KOMA_OVER_LIMIT, stream_place(stream),
                  "a replay may have at most %d bytes", REPLAY_MAX_BYTES);
        return -1;
    }
    return size;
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
        /* The reader will refuse this line, so there is no need to wait for the rest of it. */
        if (stream->unread.count > 2 * REPLAY_LINE_MAX_BYTES && !stream->reader.in_map)
            return take_line(stream, stream->unread.at, stream->unread.count);
    }
    return true;
}

void stream_play(struct playback *playback, struct replay *replay)
{
    struct stream stream = {.playback = playback, .reader = {.replay = replay}};
    if (read_all(&stream) && reader_finish(&stream.reader, &playback->error))
        advance(&stream);
    cli_warn_of_replay(replay);
    ARRAY_FREE(&stream.unread);
}
