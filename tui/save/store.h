/*
 * Takes a recorder's text to a game's two files: the saved game, and the one that --record names.
 * The text stays in the recorder until both have it, so a disk that is full for a while loses
 * nothing. Neither file grows past what can be read again.
 */
#ifndef KOMA_SAVE_STORE_H
#define KOMA_SAVE_STORE_H

#include <stdio.h>

#include "core/koma_replay.h"
#include "tui/save/journal.h"
#include "tui/save/notices.h"

/* How much of the recording one of the two files has. */
struct output_file {
    const char *verb;  /* for notices: "saved" or "recorded" */
    bool wanted;       /* it is still to be written to */
    size_t sent_bytes; /* of the recorder's text */
    int failure;       /* the errno of the last write, or 0 */
    uint32_t retry_tick;
};

/* Set the first three fields, and zero the rest. */
struct store {
    struct notices *notices;
    struct save_dir dir;
    FILE *record; /* or NULL */

    koma_recorder *recorder;
    struct journal journal;
    struct output_file saved, recorded;
    uint64_t cleared_bytes; /* that came before the recorder's text */
};

/* Starts both files with all that `recorder` has so far: the record is overwritten, and a new saved
 * game is made if `saves`. `replaced` is as journal_open takes it. */
void store_begin(struct store *store, koma_recorder *recorder, bool saves, const char *replaced);
void store_flush(struct store *store);

/* Makes a last try at what is unwritten, and closes the saved game. */
void store_end(struct store *store);

/* Deletes the saved game. */
void store_discard(struct store *store);

/* False if there is a record, and it is not whole. */
bool store_close_record(struct store *store, const char *path, koma_error *error);

/* Whether a whole recording has used half of what its saved game may hold. */
bool store_is_half_full(const struct store *store, const koma_recorder *recorder);

#endif
