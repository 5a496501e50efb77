/* Reads a replay a line at a time, so that one on a pipe can run as it arrives. */
#ifndef KOMA_REPLAY_READER_H
#define KOMA_REPLAY_READER_H

#include "core/base/lines.h"
#include "core/replay/replay.h"

/* Start with all but `replay` zeroed. */
struct reader {
    struct replay *replay; /* fresh from replay_init */
    koma_replay_stage stage;
    uint32_t line;
    uint32_t headers_seen;  /* a bit for each keyword */
    uint32_t open_facts;    /* of a checkpoint whose last line has not come */
    uint32_t open_comments; /* since the last event */
};

/* `text` is whole lines, with their endings; only a file's last may lack one. */
bool reader_take_lines(struct reader *reader, const char *text, size_t size, koma_error *error);

/* There are no more lines. */
bool reader_finish(const struct reader *reader, koma_error *error);

#endif
