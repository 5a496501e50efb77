/* Reads a replay a line at a time, so that one on a pipe can run as it arrives. */
#ifndef KOMA_REPLAY_READER_H
#define KOMA_REPLAY_READER_H

#include "core/base/lines.h"
#include "core/replay/replay.h"

/* The parts of a file, in their order. */
enum reader_stage {
    READER_AT_START,
    READER_IN_HEADER,
    READER_IN_EVENTS,
    READER_AT_END,
};

/* Start with all but `replay` zeroed. */
struct reader {
    struct replay *replay; /* fresh from replay_init */
    enum reader_stage stage;
    uint32_t line;
    uint32_t headers_seen;  /* a bit for each keyword */
    bool in_map;            /* rows may come next */
    uint32_t open_facts;    /* of a checkpoint whose last line has not come */
    uint32_t open_comments; /* since the last event */
};

/* `text` is one line as it was read, with its ending if it had one. */
bool reader_take_line(struct reader *reader, const char *text, size_t size, koma_error *error);

/* There are no more lines. */
bool reader_finish(const struct reader *reader, koma_error *error);

#endif
