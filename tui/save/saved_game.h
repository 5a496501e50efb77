/* What a menu shows of saved games, found without running them. */
#ifndef KOMA_SAVE_SAVED_GAME_H
#define KOMA_SAVE_SAVED_GAME_H

#include "tui/save/save_dir.h"

struct saved_game {
    int64_t played_ns; /* when it last had a press */
    uint32_t ticks;
    bool played; /* something was pressed in it, or in the game that it goes on from */
    char file[SAVE_NAME_BYTES];
    char scene[NAME_MAX_BYTES + 1]; /* "" for the map's first */
};

struct saved_game saved_game_describe(const struct save_dir *dir, const struct save_file *item);

/* The map's saved games that have been played, the last played first, but for the one named
 * `except`. With none, `saves[0]` is the newest that has not, or has an empty name. Returns how
 * many. */
uint32_t saved_game_list(const struct save_dir *dir, const char *except, struct saved_game *saves,
                         uint32_t capacity);

#endif
