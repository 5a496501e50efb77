/* A room's process: starting it, and its loop, which gives a host the clock and its newcomers. */
#ifndef KOMA_ROOM_SERVER_H
#define KOMA_ROOM_SERVER_H

#include "tui/room/address.h"
#include "tui/save/game.h"

/* Connects to a room. If it has no process, this starts one, which plays the game of `def`. Returns
 * the socket, or -1 with errno set. While another process is starting or ending the room, that is
 * EWOULDBLOCK, and the caller should try again. */
int server_connect(const struct room_address *address, const struct game_def *def);

#endif
