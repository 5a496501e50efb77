/* What the menus hold: the pause menu, the title screen's list of saved games, and the ending's. */
#ifndef KOMA_PLAY_MENUS_H
#define KOMA_PLAY_MENUS_H

#include "tui/play/hints.h"
#include "tui/save/game.h"

enum pause_item {
    PAUSE_RESUME,
    PAUSE_RESTART,
    PAUSE_QUIT,
    PAUSE_CALM, /* only in a game that flashes or shakes */
    PAUSE_ITEMS,
};

/* Each points into itself, so it must stay where it is. */

struct pause_menu {
    koma_menu menu;
    struct hints hints;
    const char *items[PAUSE_ITEMS];
};

enum {
    SAVE_LABEL_BYTES = NAME_MAX_BYTES + 64
};

/* Item 0 starts a new game, and item N goes on with saves[N - 1]. */
struct title_menu {
    koma_menu menu;
    struct saved_game saves[SAVES_LISTED_MAX];
    char labels[SAVES_LISTED_MAX][SAVE_LABEL_BYTES];
    const char *items[1 + SAVES_LISTED_MAX];
};

/* Its first item plays again, and its last quits. After a loss, one between restarts the scene. */
struct ending_menu {
    koma_menu menu;   /* has no items while the game goes on */
    int64_t ready_ms; /* until when it takes nothing, since the player may still be fighting */
};

/* Call it after each tick. */
void ending_menu_watch(struct ending_menu *ending, const koma_world *world, int64_t now_ms);

/* Whether a key or a click comes too soon. A press that does puts off the time, so that a key which
 * is being mashed picks nothing until it rests. */
bool ending_menu_blocks(struct ending_menu *ending, bool is_press, int64_t now_ms);

/* Keeps the selection. */
void pause_menu_make(struct pause_menu *pause, const struct keymap *keymap, const koma_map *map,
                     bool releases, koma_model model, bool calm);

/* It has no items if there are no saved games, and otherwise selects the last one played. */
void title_menu_make(struct title_menu *title, const struct game *game);

/* Goes round from one end to the other. */
void menu_move(koma_menu *menu, int32_t by);

#endif
