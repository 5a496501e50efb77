/* A person's visit to a room: joining it, and playing or watching there in the terminal. */
#ifndef KOMA_ROOM_VISIT_H
#define KOMA_ROOM_VISIT_H

#include "tui/play/play.h"

struct room_visit;

struct visit_def {
    const struct game_def *game; /* which names the room, and must outlive the visit */
    bool watches;
    bool saves; /* a room that this visit starts */
};

/* Joins a room, and waits until there is a world to show. A player starts the room if
 * need be. NULL on failure. */
struct room_visit *visit_open(struct visit_def def, koma_error *error);

/* As play_run. If the room ends the visit and nothing has failed, the result is PLAY_QUIT and
 * `error` has a message for the person; otherwise that message is empty. */
enum play_end visit_run(struct room_visit *visit, struct loop *loop, const struct play_def *def,
                        koma_error *error);

/* As game_close. */
bool visit_close(struct room_visit *visit, koma_error *error);

#endif
