/* What host.c, which runs the game, shares with peers.c, which listens to the members. */
#ifndef KOMA_ROOM_HOST_PARTS_H
#define KOMA_ROOM_HOST_PARTS_H

#include "tui/room/channel.h"
#include "tui/room/gate.h"
#include "tui/room/host.h"
#include "tui/room/seating.h"
#include "tui/room/terms.h"

/* A member, as the room knows it. */
struct room_peer {
    struct room_channel channel;
    uint32_t ticket; /* as in struct room_terms */
    bool is_leaving;
    uint32_t silent_ticks;
    uint32_t held_ticks; /* it is resting, and is sent nothing until so many more have run */

    bool follows; /* it has had a state, and is sent all that comes after */
    bool wants_state;
    enum state_cause state_cause;
    uint32_t state_pause_ticks; /* until it may have another */
    uint32_t state_bytes;

    bool wants_seat, knows_seat;
    uint32_t seat, had_seat; /* 0 for none */
    char name[KOMA_NAME_MAX + 1];
    struct input_gate gate;
    koma_input view; /* the latest, if its kind says that it is one */
};

struct room_host {
    struct game_def def;
    struct game *game;
    struct room_seating seating;
    ARRAY(struct room_peer) peers; /* in the order in which they came */
    struct buffer lines;           /* for all who follow, and not yet handed to them */
    char trouble[ROOM_TEXT_BYTES]; /* as they were last told it */

    uint32_t last_ticket;
    bool is_out_of_order; /* `peers` is, since a member has come back with its ticket */

    bool wants_new_game;
    bool needs_step;     /* for a player who has quit */
    uint32_t game_ticks; /* that have been played since the game was opened or swapped */
    bool is_on_trial;    /* the world has stopped once, and nobody has pressed anything since */
};

/* Hands `lines` to all who follow. That ends their rests, unless it `can_wait`. */
void peers_share_lines(struct room_host *host, bool can_wait);

/* Sends a message with at most one number, after all the lines so far. */
void peer_tell(struct room_host *host, struct room_peer *peer, enum room_verb verb, uint32_t number,
               const char *text);

/* Takes a member's seat away, and has it dropped at the next host_send. */
void peer_drop(struct room_host *host, struct room_peer *peer);

/* Releases its buttons, and has it told so. */
void peer_let_go(struct room_host *host, struct room_peer *peer);

#endif
