/* Reads the lines of one part of a replay, one at a time, so that one on a pipe can run as it
 * arrives. */
#ifndef KOMA_REPLAY_READER_H
#define KOMA_REPLAY_READER_H

#include "core/base/lines.h"
#include "core/replay/replay.h"

/* Start with all but `replay` zeroed. */
struct reader {
    struct replay *replay; /* fresh from replay_init */
    koma_replay_stage stage;
    struct buffer *rows;    /* where rows go, at KOMA_REPLAY_IN_MAP */
    uint32_t headers_seen;  /* a bit for each keyword */
    uint32_t open_comments; /* since the last event */
    uint32_t seat;          /* of the line that is being read */
    bool follows_step;      /* no numbered line has come since the last step */

    struct replay_state state; /* whose rows are being read; its `line` is 0 if there is none */
    uint64_t digest;           /* of the part as far as its last state: see seal.h */
    uint32_t digested_events;
};

/* Whether a line is the first of another part. */
bool reader_meets_next_part(const struct reader *reader, const struct line *line);

bool reader_take_line(struct reader *reader, const struct line *line, koma_error *error);

/* Takes a word of 16 hexadecimal digits. */
bool reader_take_hash(struct words *words, uint64_t *hash);

/* There are no more lines. */
bool reader_finish(const struct reader *reader, koma_error *error);

#endif
