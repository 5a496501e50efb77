/*
 * A game in progress: a world, and the files that record it. Those are a saved game in the state
 * folder, and the file that --record names. While there is trouble with either, the game goes
 * on, and the file catches up when it can.
 *
 * A play loop calls game_input and game_step as things happen, and game_flush before each frame.
 */
#ifndef KOMA_SAVE_GAME_H
#define KOMA_SAVE_GAME_H

#include "tui/input/keymap.h"
#include "tui/save/notices.h"
#include "tui/save/rerun.h"
#include "tui/save/saved_game.h"

/* Zero means default. The strings must outlive the game. */
struct game_def {
    const char *map; /* a path or a bundled name; by default the program's, or `from`'s map */

    /* A new game. */
    uint64_t seed;
    bool fresh_seeds; /* each gets a random one, in place of `seed` */
    const char *scene;
    const char *const *sets; /* each "VAR=N" */
    uint32_t set_count;

    /* An old one. With no game saved, `resume` starts a new one and says so. */
    bool resume;
    const char *from; /* a replay file, to go on from */
    bool has_until;   /* from this tick of it, and not from its end */
    uint32_t until_tick;
    uint32_t seat; /* of several players, the one to go on as; the others quit */

    const struct keymap *keymap; /* is checked against the map, before any file is written */
    bool reloads;                /* takes up edits of `map`, which must be a file */
    struct watcher watcher;      /* of the long runs that opening needs */

    const char *record;
    bool force;           /* `record` may exist */
    bool dry_run;         /* `record` is checked, and not written */
    bool no_save;         /* neither reads nor writes the state folder: a guest with no name */
    const char *player;   /* keeps this player's saves apart, and within the quota */
    uint64_t quota_bytes; /* 32 MiB */

    /* A room's game is saved under the room's name, within the quota. `map` then only names it. */
    const char *room;
    koma_map *loaded_map; /* stays the caller's */
    struct buffer *copy;  /* gets the recording's text too, at each flush */
};

/* A game that another process runs and saves. Each function serves the game_ one of its name. */
struct game_link {
    void *context;
    struct notices *notices;
    koma_world *(*world)(void *context);
    void (*input)(void *context, koma_input input);
    void (*play_again)(void *context);
    void (*tell_trouble)(void *context, struct buffer *out);
};

struct game;

/* Returns NULL on failure. An old game has every button released. Its view is as it was recorded,
 * and a new game's is the default, so give either a view first. */
struct game *game_open(const struct game_def *def, koma_error *error);

/* A stand-in for such a game, which does nothing when it is stepped or flushed, and cannot be
 * swapped or replayed. Of `def` it uses only `player` and `no_save`. `link` must outlive it. */
struct game *game_open_linked(const struct game_def *def, const struct game_link *link,
                              koma_error *error);
bool game_is_linked(const struct game *game);

/* Ends the recording and frees the game, which may be NULL. Returns false, with the reason, if its
 * saved game or the file that `record` names is not whole. */
bool game_close(struct game *game, koma_error *error);

/* Says who is told of the long runs that game_load and game_reload may need. */
void game_set_watcher(struct game *game, struct watcher watcher);

/* For reading and drawing. It changes when the game is swapped or reloaded, and so may its map. */
koma_world *game_world(const struct game *game);

/* The path or bundled name that it was opened by, unless it came from a replay. */
const char *game_map_name(const struct game *game);

/* Where this player's files are kept, or NULL if none may be. */
const struct save_dir *game_save_dir(const struct game *game);

/* An event that the world refuses is dropped. */
void game_input(struct game *game, koma_input input);

/* As koma_world_join and koma_world_quit. */
bool game_join(struct game *game, uint32_t player, const char *name);
void game_quit(struct game *game, uint32_t player);

/* As koma_recorder_shortcut. */
char *game_shortcut(const struct game *game, size_t *size);

/* False once the world has stopped, and koma_world_error says why; but a game that reloads waits
 * for the edit that mends it. */
bool game_step(struct game *game);

/* Whether it goes on from just before an error that it is likely to meet again. */
bool game_is_on_the_brink(const struct game *game);

/* Call it in every tick, paused or not. True if it has taken up an edit of the map: the built-in
 * buttons that were down still are, but the view must be given again. Waiting notices make way for
 * its own.
 */
bool game_reload(struct game *game, int64_t now_ms);

/* Hands what has been recorded to the system. Costs nothing when there is nothing. */
void game_flush(struct game *game);

/* The next thing that the player should be told, or NULL. Each comes once, is one printable
 * sentence or two, and lives until the next call. */
const char *game_next_notice(struct game *game);

/* Appends what is wrong at this moment, as printable sentences that each end in a space: a file
 * that cannot be written, a mistake in the edited map, or the error that the world stopped at. */
void game_tell_trouble(const struct game *game, struct buffer *out);

enum {
    SAVES_LISTED_MAX = 8
};

/* This map's other saved games, the last played first, for the title screen. Returns how many. */
uint32_t game_list_saves(const struct game *game, struct saved_game saves[SAVES_LISTED_MAX]);

/* Swaps the game for a saved one, as `resume` would. On failure it gives a notice, and the game is
 * as it was. */
bool game_load(struct game *game, const struct saved_game *save);

/* Swaps it for a new game, which is saved by itself. If there is a record, the next is named as
 * that with a number. It fails as game_load does. */
bool game_play_again(struct game *game);

/* The same, for a copy of this game as it was at an earlier tick of game_replay. */
bool game_take_over(struct game *game, uint32_t tick);

/* The same, for a new game of another map. `name` must outlive the game. */
bool game_switch(struct game *game, const char *name);

/* This game so far, from as early as its recording goes. The caller destroys it. NULL on failure.
 */
koma_replay *game_replay(struct game *game, koma_error *error);

#endif
