/* What the menus hold: the pause menu, the title screen's, and the ending's. */
#ifndef KOMA_PLAY_MENUS_H
#define KOMA_PLAY_MENUS_H

#include "tui/files/titles.h"
#include "tui/play/hints.h"
#include "tui/save/game.h"

enum menu_verb {
    MENU_RESUME,
    MENU_RESTART,
    MENU_QUIT,
    MENU_CALM,
    MENU_START,
    MENU_CONTINUE,
    MENU_SWITCH,
    MENU_PLAY_AGAIN,
    MENU_REVIEW,
};

/* What picking an item does. */
struct menu_command {
    enum menu_verb verb;
    const struct saved_game *save; /* to continue */
    const char *map;               /* to switch to */
};

/* What a frontend may offer besides the game itself. */
struct menu_offers {
    bool saves, other_games, review;
};

enum {
    GAMES_LISTED_MAX = 32,
    MENU_ITEMS_MAX = 2 + SAVES_LISTED_MAX + GAMES_LISTED_MAX,
    SAVE_LABEL_BYTES = NAME_MAX_BYTES + 64,
};

struct menu_items {
    const char *labels[MENU_ITEMS_MAX], *notes[MENU_ITEMS_MAX];
    struct menu_command commands[MENU_ITEMS_MAX];
};

/* Each points into itself, so it must stay where it is. */

struct pause_menu {
    koma_menu menu;
    struct menu_items items;
    struct hints hints;
};

struct title_menu {
    koma_menu menu; /* has no items if a new game is all that there is to pick */
    struct menu_items items;
    struct saved_game saves[SAVES_LISTED_MAX];
    char labels[SAVES_LISTED_MAX][SAVE_LABEL_BYTES];
    struct titled_map games[GAMES_LISTED_MAX];
};

struct ending_menu {
    koma_menu menu; /* has no items while the game goes on */
    struct menu_items items;
    char heading[sizeof "Time played 4294967295:00:00"];
    int64_t ready_ms; /* until when it takes nothing, since the player may still be fighting */
};

/* Whether the program's own game has a title screen, and there are other games to list on it. */
bool menus_have_other_games(const struct game *game);

/* Whether the game is at that title screen. Ask only if there are other games. */
bool menus_show_list(const struct game *game);

/* Call it after each tick. */
void ending_menu_watch(struct ending_menu *ending, const koma_world *world,
                       struct menu_offers offers, int64_t now_ms);

/* Whether a key or a click comes too soon. A press that does puts off the time, so that a key which
 * is being mashed picks nothing until it rests. */
bool ending_menu_blocks(struct ending_menu *ending, bool is_press, int64_t now_ms);

/* Keeps the selection. */
void pause_menu_make(struct pause_menu *pause, const struct keymap *keymap, const koma_map *map,
                     bool releases, koma_model model, bool calm, bool other_games);

/* Selects the saved game that was last played, or else the new one. */
void title_menu_make(struct title_menu *title, const struct game *game, struct menu_offers offers);

/* Goes round from one end to the other. */
void menu_move(koma_menu *menu, int32_t by);

#endif
