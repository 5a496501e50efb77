/*
 * Where saved games are kept: $XDG_STATE_HOME/koma, or players/NAME below it for a named player.
 *
 * A saved game is a recording named MAP.TIME-PID.replay. The game that is writing one holds a lock
 * on it, and nothing ever writes to a file that it did not create.
 */
#ifndef KOMA_SAVE_SHELF_H
#define KOMA_SAVE_SHELF_H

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

struct shelf {
    char folder[PATH_MAX - SAVE_NAME_BYTES - 1]; /* "" when the user has no home */
    char map_key[MAP_KEY_BYTES];
    uint64_t quota_bytes; /* for the whole folder; 0 for none */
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
bool shelf_init(struct shelf *shelf, const char *map_name, const char *map_path, const char *player,
                koma_error *error);

struct save_path shelf_path(const struct shelf *shelf, const char *file);

/* Makes the folder, for its owner only. Sets errno when false. */
bool shelf_create(const struct shelf *shelf);

/* The map's saved games that have been played, newest first, but for the one named `except`. With
 * none, `saves[0]` is the newest that has not, or has an empty name. Returns how many. */
uint32_t shelf_list(const struct shelf *shelf, const char *except, struct saved_game *saves,
                    uint32_t capacity);

/* Locks a saved game, and returns the descriptor that holds the lock; -1 if it is being played. */
int shelf_lock(const struct shelf *shelf, const char *file);

/* Deletes games that are not being played, blank ones and then old ones, until `wanted_bytes` more
 * fit the quota. `leaving` is a file that is about to go, or NULL. Returns how many bytes fit. */
uint64_t shelf_make_room(const struct shelf *shelf, uint64_t wanted_bytes, const char *leaving);

#endif
