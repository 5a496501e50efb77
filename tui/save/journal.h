/* A saved game as it is being written: its recording, and its state file. */
#ifndef KOMA_SAVE_JOURNAL_H
#define KOMA_SAVE_JOURNAL_H

#include "tui/save/save_dir.h"

/* Set `dir`, and zero the rest. */
struct journal {
    const struct save_dir *dir;
    int64_t pressed_ns; /* of this process's last press, or 0: see quota_make_room */

    bool is_open;
    int descriptor;
    char file[SAVE_NAME_BYTES];
    uint64_t bytes, state_bytes;
    uint64_t room_bytes; /* that may be written before the quota is looked at again */
    bool is_crowded;     /* over a quarter of the quota was in use at the last look */
};

/* When false, these have set errno, to EDQUOT for the quota. */

/* Goes on in a saved game, cut to `bytes`. It takes over the descriptor that holds the lock. */
bool journal_reopen(struct journal *journal, const char *file, int lock, uint64_t bytes);

/* Goes on in a new saved game, which appears with all of `text` or not at all. If it `replaces` the
 * one that is open, that is then deleted. */
bool journal_create(struct journal *journal, const char *text, size_t size, bool replaces);

/* Adds `text` from `*sent`, which moves on past what was written. */
bool journal_append(struct journal *journal, const char *text, size_t size, size_t *sent);

/* Says that the game has run to a tick, in a last line which the next write overwrites. */
void journal_mark_tick(const struct journal *journal, uint32_t tick);

/* The shortcut stands for all that has been written, whatever the summary's offset. */
bool journal_write_state(struct journal *journal, struct state_summary summary,
                         const char *shortcut, size_t size);

/* Whether somebody has deleted the file that is open. */
bool journal_is_lost(const struct journal *journal);

void journal_close(struct journal *journal);

/* Deletes the files too. */
void journal_discard(struct journal *journal);

#endif
