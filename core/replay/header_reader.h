/* Reads the lines of a replay that come before its events. */
#ifndef KOMA_REPLAY_HEADER_READER_H
#define KOMA_REPLAY_HEADER_READER_H

#include "core/replay/reader.h"

enum {
    HEADER_WORD_COUNT = 8
};

/* Those that start a line of the header. */
extern const char *const HEADER_WORDS[HEADER_WORD_COUNT];

bool header_read_line(struct reader *reader, struct words *words);

/* A line of an embedded map or state. `row` is what follows its bar. */
bool header_read_row(struct reader *reader, const struct words *words, const char *row);

/* Only a fact's first word can be checked without a map. */
bool header_check_fact(struct words words);

#endif
