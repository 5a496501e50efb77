/* What a room was started with. Each member keeps it, so that any of them can start the room again
 * in the same way if its process is lost. */
#ifndef KOMA_ROOM_TERMS_H
#define KOMA_ROOM_TERMS_H

#include "tui/room/protocol.h"
#include "tui/save/game.h"

/* Zeroed until the room has told them. */
struct room_terms {
    bool is_saved;
    uint32_t quota_mib; /* or 0 for the default */
    uint32_t ticket;    /* the member's place in the order of coming, from 1 */

    /* For new games: the seed, the scene and each --set, as terminated strings. The first two may
     * be empty. */
    struct buffer options;
    struct buffer arriving; /* the same, until the `terms` message that follows them */
    ARRAY(const char *) sets;
};

void terms_write(struct buffer *out, const struct game_def *def, uint32_t ticket);

/* Takes an `options` or a `terms` message. */
void terms_hear(struct room_terms *terms, const struct room_message *message);

/* Fills in what they say of `def`, which then points into them. False when memory runs out. */
bool terms_apply(struct room_terms *terms, struct game_def *def);

void terms_free(struct room_terms *terms);

#endif
