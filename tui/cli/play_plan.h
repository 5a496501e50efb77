/* What `play` and `watch --room` do once their options have been read. */
#ifndef KOMA_CLI_PLAY_PLAN_H
#define KOMA_CLI_PLAY_PLAN_H

#include "tui/cli/cli.h"
#include "tui/play/play.h"

enum {
    GUEST_IDLE_SECONDS = 600
};

struct play_plan {
    struct game_def game;
    struct play_def play;
    struct loop_def loop;
    struct keymap keymap;
    cli_value_array sets;
    bool watches_room;
    bool saves_room; /* if this player starts it */
};

/* Opens the game or joins the room, plays there, and reports how that ended. */
enum exit_status play_in_terminal(const struct play_plan *plan);

#endif
