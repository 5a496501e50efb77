/* A member's --record: the text that the room sends, from the state at which the member came. */
#ifndef KOMA_ROOM_RECORD_H
#define KOMA_ROOM_RECORD_H

#include <limits.h>
#include <stdio.h>

#include "tui/save/notices.h"
#include "tui/save/output.h"

/* Zeroed, it records nothing. */
struct room_record {
    const char *first_path;
    char path[PATH_MAX];
    FILE *file;
    struct buffer unwritten;
    struct output output;
    uint64_t lines;
    koma_error loss; /* why a file is not whole; or KOMA_OK */
};

bool record_open(struct room_record *record, const char *path, bool force, koma_error *error);

/* `text` is whole lines. What cannot be written is kept, and tried again by later calls. */
void record_add(struct room_record *record, const struct buffer *text);

/* How far a game has been recorded. */
struct record_ending {
    uint64_t seed, hash;
    uint32_t tick;
    bool has_hash;
};

void record_end(struct room_record *record, struct record_ending ending);

/* After record_end, goes on in a file that is named as the first, with a number. */
void record_open_next(struct room_record *record, struct notices *notices);

#endif
