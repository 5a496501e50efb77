/* A member's copy of the room's world: a runner that follows the recording as it arrives. */
#ifndef KOMA_ROOM_MIRROR_H
#define KOMA_ROOM_MIRROR_H

#include "core/base/buffer.h"
#include "core/koma_replay.h"

/* Zeroed, it has no world, and takes its map from the room. */
struct room_mirror {
    koma_map *map;
    bool keeps_map; /* a player's is given, and a room with another is refused */
    koma_replay *replay;
    koma_runner *runner;
    uint32_t tick; /* the room's, which the world may be behind */
    bool is_spent; /* it differs from the room, or is too far behind, and runs no further */
};

/* Starts over from a state. On failure the world is as it was. */
bool mirror_restart(struct room_mirror *mirror, const struct buffer *state, koma_error *error);

/* Takes the lines that lead up to a tick. */
void mirror_read(struct room_mirror *mirror, const struct buffer *lines, uint32_t tick);

/* Runs the world to the room's tick. False if it then differs from the room's. */
bool mirror_run(struct room_mirror *mirror);

/* Whether it should start over: it is spent, or its events take much memory. */
bool mirror_wants_state(const struct room_mirror *mirror);

/* NULL before the first state. */
koma_world *mirror_world(const struct room_mirror *mirror);

void mirror_free(struct room_mirror *mirror);

#endif
