/* Which tiles a light reaches, or a player sees in fog. It is for looks alone: play has its own
 * lines of sight. */
#ifndef KOMA_STATE_VISIBILITY_H
#define KOMA_STATE_VISIBILITY_H

#include "core/state/sim.h"

enum {
    VISIBILITY_REACH_TILES = RADIUS_MAX_TILES + 1,
    VISIBILITY_SIDE_TILES = 2 * VISIBILITY_REACH_TILES + 1,
};

struct visibility {
    koma_vec corner;                      /* the tile of the first row's lowest bit */
    uint64_t rows[VISIBILITY_SIDE_TILES]; /* a bit for each visible tile */
};

/* The tiles of the current scene within `radius` tiles of `from` that no opaque tile hides. The
 * opaque ones that face it are among them. */
void visibility_find(struct visibility *visibility, const struct sim *sim, koma_vec from,
                     int32_t radius);

static inline bool visibility_has(const struct visibility *visibility, koma_vec tile)
{
    const koma_vec at = vec_sub(tile, visibility->corner);
    return (uint32_t)at.x < VISIBILITY_SIDE_TILES && (uint32_t)at.y < VISIBILITY_SIDE_TILES &&
           (visibility->rows[at.y] >> at.x & 1);
}

#endif
