/* What the players have seen of foggy scenes. */
#ifndef KOMA_STATE_FOG_H
#define KOMA_STATE_FOG_H

#include "core/state/visibility.h"

/* What a player sees at present, in a scene that has fog. */
void fog_find_view(struct visibility *view, const struct sim *sim, uint32_t id);

/* Remembers what each player sees. It costs little while they keep to their tiles. */
void fog_look_around(struct sim *sim);

/* Remembers up to 64 tiles of a row: one for each bit, with the lowest at `first`. They must be
 * within the scene. */
void fog_remember(struct sim *sim, uint32_t scene, koma_vec first, uint64_t bits);

/* Remembers all of the current scene, or none of it. */
void fog_reveal(struct sim *sim);
void fog_forget(struct sim *sim);

/* The square of the current scene that holds a tile, or NULL if none of it has been seen. */
const struct seen_square *fog_square(const struct sim *sim, koma_vec tile);

#endif
