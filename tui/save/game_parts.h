/* The inside of a game, which game.c opens, game_play.c plays, and swap.c exchanges for another. */
#ifndef KOMA_SAVE_GAME_PARTS_H
#define KOMA_SAVE_GAME_PARTS_H

#include "tui/save/game.h"
#include "tui/save/kept.h"
#include "tui/save/map_watch.h"
#include "tui/save/store.h"

/* The kept variables of a map that the player has left for another. Unless they are saved, this is
 * all that remembers them. */
struct left_map {
    const char *map;
    struct kept_vars kept;
};

struct game {
    struct game_def def;
    const struct game_link *link; /* or NULL; with one it has no map and no recorder */
    koma_map *map;
    koma_recorder *recorder;
    struct store store;
    struct kept_vars kept;
    ARRAY(struct left_map) left_maps;
    struct notices notices;
    struct map_watch watch; /* if it reloads */
    uint32_t down; /* the buttons that the player holds, even while the world has stopped */
    bool on_the_brink;
    char record[PATH_MAX]; /* the file that this game is recorded to */
    koma_error loss;       /* why an earlier game's files are not whole; or KOMA_OK */
};

/* Each of these three makes a recorder, or gives NULL. The last two also fill in `origin`. */
koma_recorder *game_start_new(const struct game *game, const koma_map *map, koma_error *error);
koma_recorder *game_continue_save(struct game *game, const struct saved_game *save,
                                  struct game_origin *origin, koma_error *error);
/* Plays a recording on the map that it was made with, which may have been edited since, and carries
 * the outcome over to the game's. */
koma_recorder *game_rerun(struct game *game, const koma_replay *recording,
                          struct game_origin *origin, koma_error *error);

/* Makes that recorder the game's, and starts its files. */
void game_begin(struct game *game, koma_recorder *recorder, struct game_origin *origin);

/* Outside a room, selects one player and has the others quit, since nobody would steer them. */
void game_go_on_alone(struct game *game);

/* Makes the buttons of a world that has just been taken over agree with the player's. The pointer
 * is not pressed again, since that would be a new click. */
void game_match_buttons(struct game *game);

/* Finds where a map's games are saved. `path` is where a file of that name would be. */
bool game_find_save_dir(const struct game *game, const char *name, const char *path,
                        struct save_dir *dir, koma_error *error);

/* Writes the kept variables for the last time. If that fails, game_close will report it. */
void game_end_keeping(struct game *game);

#endif
