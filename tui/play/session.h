/* The state of a game being played. It knows nothing of a terminal but what each turn brings. */
#ifndef KOMA_PLAY_SESSION_H
#define KOMA_PLAY_SESSION_H

#include "core/koma_draw.h"
#include "tui/input/keyboard.h"
#include "tui/play/forecast.h"
#include "tui/play/menus.h"
#include "tui/play/meter.h"
#include "tui/play/page_guard.h"
#include "tui/play/play.h"
#include "tui/play/pointer.h"
#include "tui/save/habits.h"

enum stickiness {
    STICKY_AS_THE_SCENE_ASKS,
    STICKY_ON,
    STICKY_OFF,
};

enum {
    NOTICE_BYTES = 1024
};

/* Where the game is shown. */
struct display {
    koma_grid *grid;
    koma_display_caps caps;
    struct terminal_facts facts;
};

/* What is known of how long the last frame will do. */
struct stillness {
    bool is_fresh;  /* nothing has happened since it was drawn, and `ticks` is yet to be found */
    uint32_t ticks; /* of the world that are still to come, and need no drawing */
    uint32_t steady_ticks;    /* since anything came that was not foreseen */
    bool was_needless;        /* it was like the one before */
    bool was_busy;            /* at the last look, the picture was about to change again */
    bool keeps;               /* the game has kept variables to save */
    int64_t draw_ns, step_ns; /* that it took, and that the last tick did */
};

/* Its menus point into it, so it must stay where it is. */
struct session {
    struct game *game;
    struct display display;
    koma_painter *painter; /* made for the next frame when it is NULL */
    koma_regions regions;  /* of the last frame */
    koma_overlay overlay;  /* likewise */
    struct stillness stillness;
    struct forecast forecast;
    koma_vec view;      /* in cells, as the game was last told */
    uint32_t view_tick; /* when that was */
    bool quitting;
    int64_t now_ms, last_input_ms;
    uint32_t idle_seconds;

    struct keymap chosen_keymap; /* the player's */
    struct keymap keymap;        /* that, with the map's own buttons */
    struct keyboard keyboard;
    struct habits habits; /* as last stored */
    struct pointer pointer;
    struct page_guard page_guard;
    /* The last key that was pressed while no text was wanted, and when it last came. */
    uint32_t game_key;
    int64_t game_key_ms;
    bool escape_cancelled; /* the last Escape went to the window, and did not pause */
    enum stickiness stickiness;
    bool mouse_used;
    bool calm; /* no flashes and no shaking */

    bool paused;
    bool wants_review; /* the player has asked for the fast replay, which needs the terminal */
    struct menu_offers offers;
    struct pause_menu pause;
    struct title_menu title;
    struct ending_menu ending;

    char notice[NOTICE_BYTES];
    int64_t notice_until_ms;
    struct buffer banner; /* the game's trouble and the notice, as last drawn */
    int64_t banner_ms;    /* when that was */
    bool debugging;
    struct meter meter;
};

/* Shows a line for long enough to read it. */
void session_notify(struct session *session, const char *text);

/* Says that the next frame may differ from the last, whatever was foreseen. */
static inline void session_stir(struct session *session)
{
    session->stillness.is_fresh = false;
    session->stillness.ticks = session->stillness.steady_ticks = 0;
}

/* When the game ends if no more input comes, or INT64_MAX. */
int64_t session_idle_end_ms(const struct session *session);

/* Whether the game knows the size of the grid. */
bool session_view_fits(const struct session *session);

/* Tells the game the size of the grid, if that is news and none has been told in this tick. */
void session_fit_view(struct session *session);

/* Call it when the game has a new world. */
void session_meet_world(struct session *session);

/* The same, when it has been swapped for another game. */
void session_meet_game(struct session *session);

/* No ticks run, and the game takes no input. */
bool session_is_halted(const struct session *session);

/* The one that takes the keys now, or NULL. */
koma_menu *session_menu(struct session *session);

/* What an item of that menu does. */
struct menu_command session_menu_command(struct session *session, uint32_t item);

/* The first is a world's own. The second allows for the pause menu and the player's choices. */
struct situation situation_of(const koma_world *world);
struct situation session_situation(const struct session *session);

#endif
