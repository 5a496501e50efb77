/*
 * Where rooms are found: $XDG_RUNTIME_DIR/koma, or else koma-UID in the temporary folder. Only the
 * account may enter it. A room has a socket there, and beside it a file that holds the room's name
 * and that its process keeps locked. Both are named by hashes of the game's and the room's names.
 */
#ifndef KOMA_ROOM_ADDRESS_H
#define KOMA_ROOM_ADDRESS_H

#include <limits.h>

#include "core/base/array.h"
#include "core/koma.h"

enum {
    ROOM_NAME_MAX_BYTES = 64,
    ROOM_FILE_BYTES = 48,
};

struct room_address {
    char name[ROOM_NAME_MAX_BYTES + 1];
    char folder[PATH_MAX - 2 * ROOM_FILE_BYTES];
    char socket[ROOM_FILE_BYTES], lock[ROOM_FILE_BYTES];
};

/* Makes the folder if need be. False for a name that no room may have, and for a folder that others
 * could enter. */
bool address_init(struct room_address *address, const char *name, koma_error *error);

/* These return a descriptor, or -1 with errno set. */

int address_connect(const struct room_address *address);

/* Whoever holds this lock is the room. EWOULDBLOCK means that another does. */
int address_lock(const struct room_address *address);

/* For the holder of the lock. It replaces a socket that a dead room has left. */
int address_listen(const struct room_address *address);

/* For the holder of the lock, who must then close it: deletes both files. */
void address_remove(const struct room_address *address);

typedef ARRAY(struct room_address) room_address_array;

/* This game's rooms, in order of name. It clears away what dead ones have left. The caller frees
 * the list. */
bool address_list(room_address_array *rooms, koma_error *error);

#endif
