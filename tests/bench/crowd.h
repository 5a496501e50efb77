/* The scene that simulation benchmarks share: one actor for each 6 tiles, 5% of which are solid. */
#ifndef KOMA_BENCH_CROWD_H
#define KOMA_BENCH_CROWD_H

#include <stdio.h>

#include "core/koma.h"

static const int32_t CROWD_SIZES[] = {21, 1000, 10000, 100000};

struct crowd {
    int32_t actors;  /* the player included */
    int32_t side;    /* in tiles */
    bool *solid;     /* row by row */
    koma_vec *tiles; /* where each actor starts: all free, and all different */
};

/* The same for the same count. */
struct crowd crowd_create(int32_t actors);
void crowd_destroy(struct crowd *crowd);

/* Starts a map with the crowd's scene, and with an actor statement for all but the player, each
 * ending in `settings`. With `piled`, they all start on one tile. */
FILE *crowd_start_map(const struct crowd *crowd, const char *path, const char *settings,
                      bool piled);

#define CROWD_WANDERER "circle=10 solid move=wander"

/* A whole map of wanderers. Returns its path. */
const char *crowd_write_map(const struct crowd *crowd);

koma_world *open_world(const char *path, koma_map **map);

/* Seconds of CPU for Chipmunk2D to run the crowd: set-up apart, and the faster of its indexes. */
double crowd_chipmunk_seconds(const struct crowd *crowd, int32_t ticks);

#endif
