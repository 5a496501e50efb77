/*
 * Takes a recorder's text to a game's two files: the saved game, and the one that --record names.
 * The text stays in the history until both have it, so a disk that is full for a while loses
 * nothing. Neither file grows past what can be read again.
 */
#ifndef KOMA_SAVE_STORE_H
#define KOMA_SAVE_STORE_H

#include "tui/save/saved_game.h"
#include "tui/save/saver.h"

/* Set the fields down to `record`, and zero the rest. */
struct store {
    struct notices *notices;
    struct save_dir dir;
    bool saves;
    bool keeps_history;  /* all of it, for going back */
    struct buffer *copy; /* gets all the text too; or NULL */
    FILE *record;        /* or NULL */

    koma_recorder *recorder;
    struct history history;
    struct buffer shortcut; /* stands for the forgotten part of a game that is not saved */
    struct saver saver;
    struct output recorded;
    uint64_t recorded_lines;
    uint32_t active_tick; /* at which somebody was last known to be there */
    bool has_ended;       /* a game, so the record is not empty */
};

/* Where a game comes from. Zeroed, it is a new one. */
struct game_origin {
    struct history history; /* that leads up to the recorder's text */
    struct saved_game save; /* with an empty name, only its `played` and `played_ns` count */
    bool has_lock;          /* the game may go on in that file */
    int lock;
    bool has_fresh_state; /* its state file is sound, and of this map and these rules */
    int64_t work_ns;      /* that it took to continue */
};

/* Starts both files, and takes over the origin's history and lock. The record is overwritten. */
void store_begin(struct store *store, koma_recorder *recorder, struct game_origin *origin);

/* Goes on with a recorder whose text is the next part of the recording. */
void store_switch(struct store *store, koma_recorder *recorder);

/* Leaves the saved game as it is at this tick. The next part goes on in a copy. It needs
 * `keeps_history`. */
void store_keep_save(struct store *store);

/* Says that the player has just pressed something. */
void store_note_press(struct store *store);

void store_flush(struct store *store);

/* Appends the game's recording so far, or as much of its end as has been kept. False, with errno
 * set, if that cannot be read. */
bool store_read_recording(struct store *store, struct buffer *out);

/* Ends the recording, makes a last try at what is unwritten, and closes the saved game. */
void store_end(struct store *store);

/* Deletes the saved game. */
void store_discard(struct store *store);

/* Appends a sentence for each file that is not being written. */
void store_tell_trouble(const struct store *store, struct buffer *out);

/* Closes the record, whose name is `path`. False if either file lacks a part of the game. */
bool store_close(struct store *store, const char *path, koma_error *error);

#endif
