/*
 * A room as its own process sees it: a saved game, and the connections of its members. It reads no
 * clock and never waits, so whoever calls it sets the pace. Sixty times a second:
 *
 *     host_receive(host);
 *     host_tick(host);
 *     host_send(host);
 *
 * While all the members rest, host_tick alone may be called late: see host_free_ticks.
 *
 * Nothing that a member sends is trusted, and a member that breaks the protocol is dropped.
 */
#ifndef KOMA_ROOM_HOST_H
#define KOMA_ROOM_HOST_H

#include "tui/save/game.h"

/* Times are in calls of host_tick. */
enum {
    HOST_MEMBERS_MAX = 200,
    HOST_RELEASE_TICKS = KOMA_TICKS_PER_SECOND,   /* of silence, until a member's keys go up */
    HOST_DROP_TICKS = 60 * KOMA_TICKS_PER_SECOND, /* and until it is dropped */
    HOST_REST_MAX_TICKS = HOST_RELEASE_TICKS - 1,
    HOST_GRACE_TICKS = 3 * KOMA_TICKS_PER_SECOND, /* that a saved game's players have to return */
};

struct room_host;

/* `def` names a room. NULL on failure. */
struct room_host *host_open(const struct game_def *def, koma_error *error);

/* Ends the saved game, and drops every member. */
void host_close(struct room_host *host);

/* Takes over a newcomer's socket. */
void host_admit(struct room_host *host, int descriptor);

/* Tells a newcomer why there is no room, and closes its socket. */
void host_refuse(int descriptor, const koma_error *error);

void host_receive(struct room_host *host);

/* The world stands still while nobody has a seat. */
void host_tick(struct room_host *host);

void host_send(struct room_host *host);

/* How many of the coming ticks no member waits for, unless one speaks first. */
uint32_t host_free_ticks(const struct room_host *host);

/* Waits until a member speaks or `also` is readable, or that long. */
void host_wait(const struct room_host *host, int also, int timeout_ms);

/* Whether the last member has gone. */
bool host_is_empty(const struct room_host *host);

/* NULL once the game has failed for good. */
const koma_world *host_world(const struct room_host *host);

#endif
