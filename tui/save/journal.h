/* A saved game as it is being written. */
#ifndef KOMA_SAVE_JOURNAL_H
#define KOMA_SAVE_JOURNAL_H

#include "core/koma_replay.h"
#include "tui/save/save_dir.h"

/* Zeroed, it is closed. */
struct journal {
    const struct save_dir *dir; /* NULL while it is closed */
    int descriptor;
    char file[SAVE_NAME_BYTES];
    uint64_t room_bytes; /* that may be written before the quota is looked at again */
};

/* When false, these two have set errno, to EDQUOT for the quota. */

/* Makes a new saved game, which appears with all of `text` or not at all. `replaced` is a saved
 * game that the caller has locked and that `text` takes the place of, or NULL. */
bool journal_open(struct journal *journal, const struct save_dir *dir, const koma_recording *text,
                  const char *replaced);

/* Adds `text` from `*sent`, which moves on past what was written. */
bool journal_append(struct journal *journal, const koma_recording *text, size_t *sent);

void journal_close(struct journal *journal);

/* Deletes the file too. */
void journal_discard(struct journal *journal);

#endif
