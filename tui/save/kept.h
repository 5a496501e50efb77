/*
 * Keeps a map's `keep` variables from game to game, in the file KEY.kept beside its saved games.
 *
 * Games that run at once share that file. A tick that changes a kept variable counts only if the
 * file is still as this game last saw it. Otherwise the tick is taken back, and is run again with
 * the other game's values, so neither undoes the other's best score. Any other tick touches no
 * file, but for a look once a second. What is taken up goes into the recording, which therefore
 * replays without the file.
 */
#ifndef KOMA_SAVE_KEPT_VARS_H
#define KOMA_SAVE_KEPT_VARS_H

#include "core/koma_replay.h"
#include "tui/save/kept_places.h"

/* Set `file.dir`, and zero the rest. With no folder they last only as long as the process. Each
 * text has a line `var NAME VALUE` for each variable. */
struct kept_vars {
    struct shared_file file;
    struct map_version version; /* whose places these texts have */
    struct buffer stored;       /* the file's, as last seen */
    struct buffer unwritten;    /* this game's changes that the file lacks */
    struct buffer own;          /* the world's, as last seen; empty if its map keeps nothing */
    uint32_t ticks_unlooked;    /* since the last look at the file */
    int failure;                /* the errno of the last writing, or 0 */
};

/* Gives a recorder's world the values that are kept, whether it is new, continued or has gone back.
 * `overrides` are facts that come after them, or NULL. */
void kept_begin(struct kept_vars *kept, koma_recorder *recorder, const char *overrides);

/* Call before kept_begin when the game goes on in an edit of its map, while the old one lives. */
void kept_follow_edit(struct kept_vars *kept, const koma_map *map);

/* koma_recorder_step. Sets `*changed` if the step changed a kept variable. */
koma_status kept_step(struct kept_vars *kept, koma_recorder *recorder, bool *changed);

/* Makes a last try at what is unwritten. Only kept_begin may follow. */
void kept_end(struct kept_vars *kept);

/* Why a change is not on the disk, or NULL. */
const char *kept_trouble(const struct kept_vars *kept);

void kept_free(struct kept_vars *kept);

#endif
