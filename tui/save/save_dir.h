/*
 * Where saved games are kept: $XDG_STATE_HOME/koma, or games/NAME below it for a game that is built
 * on koma. A named player's are in players/NAME below either.
 *
 * A saved game is a recording named KEY.TIME-PID.replay, with its state file. Only the process that
 * holds the lock on the recording writes to either. A draft is a file whose first write is not
 * over; it is then renamed.
 */
#ifndef KOMA_SAVE_SAVE_DIR_H
#define KOMA_SAVE_SAVE_DIR_H

#include "tui/save/map_key.h"
#include "tui/save/state_file.h"

enum {
    SAVE_NAME_BYTES = 128
};

struct save_dir {
    char folder[PATH_MAX - 2 * SAVE_NAME_BYTES]; /* "" when the user has no home */
    struct map_key key;
    uint64_t quota_bytes; /* for the whole folder; 0 for none */
};

/* Touches no file. `map_path` is NULL for a bundled map, and `player` for the account's owner.
 * False for a name that no player may have. */
bool save_dir_init(struct save_dir *dir, const char *map_name, const char *map_path,
                   const char *player, koma_error *error);

/* Moves to the folder of a room, rooms/NAME. */
void save_dir_enter_room(struct save_dir *dir, const char *room);

struct save_path save_dir_path(const struct save_dir *dir, const char *file);

/* Makes the folder, for its owner only. Sets errno when false. */
bool save_dir_create(const struct save_dir *dir);

/* Locks a saved game, and returns the descriptor that holds the lock; -1 if it is being played. */
int save_dir_lock(const struct save_dir *dir, const char *file);

/* Deletes a saved game that the caller has locked, with its state file. */
bool save_dir_delete(const struct save_dir *dir, const char *file);

/* The same for one that nobody has locked. False if somebody has. */
bool save_dir_delete_unless_locked(const struct save_dir *dir, const char *file);

/* Deletes each file whose name starts and ends so, unless that name is part of `spared`. Gives an
 * errno, or 0. */
int save_dir_delete_others(const struct save_dir *dir, const char *prefix, const char *suffix,
                           const char *spared);

struct save_file {
    char file[SAVE_NAME_BYTES];
    int64_t played_ns; /* the time of its state file, or with none its own */
    uint64_t bytes;    /* with its state file's */
    bool has_state, is_draft;
};

typedef ARRAY(struct save_file) save_file_array;

/* The saved games and drafts whose names start with `prefix`, the last played first. On the way it
 * deletes abandoned drafts, and state files that have lost their games. The caller frees the list.
 */
save_file_array save_dir_find(const struct save_dir *dir, const char *prefix);

#endif
