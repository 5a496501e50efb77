/*
 * Keeps a map's `keep` variables from game to game, in the file KEY.kept beside its saved games.
 *
 * Each tick runs under a lock on the folder: it takes up what other games have changed, and writes
 * what it has changed itself. So games that run at once take turns, and none undoes another's best
 * score. What is taken up goes into the recording, which therefore replays without the file.
 */
#ifndef KOMA_SAVE_KEPT_FILE_H
#define KOMA_SAVE_KEPT_FILE_H

#include "core/koma_replay.h"
#include "tui/save/save_dir.h"

/* Set `dir`, and zero the rest. Each text has a line `var NAME VALUE` for each variable. */
struct kept_file {
    const struct save_dir *dir; /* with NULL they last only as long as the process */
    char file[SAVE_NAME_BYTES];
    struct buffer known;     /* the file as last seen, with what is unwritten */
    struct buffer unwritten; /* this game's changes that the file lacks */
    struct buffer own;       /* the world's, as last seen; empty if its map keeps nothing */
    bool is_locked;
    bool lock_is_stuck; /* a stopped process has it, so there is no point in waiting */
    int lock;
    int failure; /* the errno of the last reading or writing, or 0 */
};

/* Gives a recorder's world the values that are kept, whether it is new or continued. `overrides`
 * are facts that come after them, or NULL. */
void kept_begin(struct kept_file *kept, koma_recorder *recorder, const char *overrides);

/* These stand round each step. The second is true if the step changed a kept variable. */
void kept_before_step(struct kept_file *kept, koma_recorder *recorder);
bool kept_after_step(struct kept_file *kept, const koma_world *world);

/* Why a change is not on the disk, or NULL. */
const char *kept_trouble(const struct kept_file *kept);

void kept_free(struct kept_file *kept);

#endif
