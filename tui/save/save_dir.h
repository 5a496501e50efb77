/*
 * Where saved games are kept: $XDG_STATE_HOME/koma, or games/NAME below it for a game that is built
 * on koma. A named player's are in players/NAME below either.
 *
 * A saved game is a recording named MAP.TIME-PID.replay. The game that is writing one holds a lock
 * on it, and nothing ever writes to a file that it did not create. A draft is a saved game whose
 * first write is not over; it is then renamed.
 */
#ifndef KOMA_SAVE_SAVE_DIR_H
#define KOMA_SAVE_SAVE_DIR_H

#include <limits.h>
#include <time.h>

#include "core/base/error.h"
#include "core/base/words.h"

enum {
    SAVE_NAME_BYTES = 128,
    MAP_KEY_BYTES = 48,
};

#define SAVE_SUFFIX ".replay"
#define DRAFT_SUFFIX ".draft"

struct save_dir {
    char folder[PATH_MAX - SAVE_NAME_BYTES - 1]; /* "" when the user has no home */
    char map_key[MAP_KEY_BYTES];                 /* the MAP in the names of this map's files */
    uint64_t quota_bytes;                        /* for the whole folder; 0 for none */
};

struct saved_game {
    time_t last_played;
    uint32_t ticks;
    bool played; /* something was pressed in it, or it started at a checkpoint */
    char file[SAVE_NAME_BYTES];
    char scene[NAME_MAX_BYTES + 1]; /* "" for the map's first */
};

struct save_path {
    char text[PATH_MAX];
};

/* Touches no file. `map_path` is NULL for a bundled map, and `player` for the account's owner.
 * False for a name that no player may have. */
bool save_dir_init(struct save_dir *dir, const char *map_name, const char *map_path,
                   const char *player, koma_error *error);

struct save_path save_dir_path(const struct save_dir *dir, const char *file);

/* Makes the folder, for its owner only. Sets errno when false. */
bool save_dir_create(const struct save_dir *dir);

/* The map's saved games that have been played, newest first, but for the one named `except`. With
 * none, `saves[0]` is the newest that has not, or has an empty name. Returns how many. */
uint32_t save_dir_list(const struct save_dir *dir, const char *except, struct saved_game *saves,
                       uint32_t capacity);

/* Locks a saved game, and returns the descriptor that holds the lock; -1 if it is being played. */
int save_dir_lock(const struct save_dir *dir, const char *file);

/* Deletes games that are not being played, first unplayed ones and then old ones, until
 * `wanted_bytes` more fit the quota. `leaving` is a file that is about to go, or NULL. Returns how
 * many bytes fit. */
uint64_t save_dir_make_room(const struct save_dir *dir, uint64_t wanted_bytes, const char *leaving);

#endif
