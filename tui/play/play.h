/* A person plays a game: keys and the mouse become its input, under menus and notices. */
#ifndef KOMA_PLAY_PLAY_H
#define KOMA_PLAY_PLAY_H

#include "tui/input/keymap.h"
#include "tui/play/loop.h"
#include "tui/save/game.h"

enum play_end {
    PLAY_QUIT,
    PLAY_IDLE,
    PLAY_FAILED, /* the world stopped, or memory ran out; `error` says why */
};

enum review_end {
    REVIEW_OVER, /* the game may have been swapped, by taking over */
    REVIEW_IDLE,
    REVIEW_FAILED, /* the game is as it was, and `error` says why */
};

struct session;

/* Zero means default. */
struct play_def {
    const struct keymap *keymap;
    bool sticky;           /* starts with sticky keys on */
    bool offer_saves;      /* on the title screen */
    bool offer_games;      /* the other bundled ones; only if the game is the program's own */
    uint32_t idle_seconds; /* ends the game after this long with no input */
    /* Shows the fast replay that an ending offers. */
    enum review_end (*review)(struct loop *loop, struct game *game, uint32_t idle_seconds,
                              koma_error *error);
    /* Sees each turn before the session does, and keeps a linked game up to date. */
    void (*before_turn)(void *context, struct session *session, const struct turn *turn);
    /* For a linked game: is told how many ticks would go unseen, and returns how many will. */
    uint32_t (*agree_rest)(void *context, uint32_t ticks);
    void *context;
};

/* Plays until the game ends. The loop may have been in use before, as when a viewer takes over. */
enum play_end play_run(struct loop *loop, struct game *game, const struct play_def *def,
                       koma_error *error);

#endif
