/* The scenes that simulation benchmarks share: crowds of solid wanderers among solid tiles. */
#ifndef KOMA_BENCH_CROWD_H
#define KOMA_BENCH_CROWD_H

#include <stdio.h>

#include "core/koma.h"

static const int32_t CROWD_SIZES[] = {21, 1000, 10000, 100000};

struct crowd_range {
    int32_t least, most;
};

struct crowd_recipe {
    int32_t tiles_each;               /* of the scene, for each actor */
    int32_t wall_one_in;              /* scatters solid tiles; 0 for none */
    int32_t room_side;                /* divides the scene into rooms with doors; 0 for none */
    struct crowd_range radius, speed; /* in units; a radius is at most 15 */
    int32_t rect_one_in;              /* makes some of the actors rectangles; 0 for none */
};

static const struct crowd_recipe CROWD_PLAIN = {6, 20, 0, {10, 10}, {2, 2}, 0};

struct crowd_member {
    koma_vec tile; /* where it starts: all are free, and all different */
    koma_vec half; /* in units */
    int32_t speed;
    bool is_rect;
};

struct crowd {
    int32_t actors; /* the player included */
    int32_t side;   /* in tiles */
    bool *solid;    /* row by row */
    struct crowd_member *members;
};

/* The same for the same arguments. */
struct crowd crowd_from_recipe(int32_t actors, struct crowd_recipe recipe);

/* From CROWD_PLAIN. */
struct crowd crowd_create(int32_t actors);
void crowd_destroy(struct crowd *crowd);

/* Starts a map with the crowd's scene, and with an actor statement for all but the player, each
 * ending in `settings`. With `piled`, they all start on one tile. */
FILE *crowd_start_map(const struct crowd *crowd, const char *path, const char *settings,
                      bool piled);

#define CROWD_WANDERER "solid move=wander"

/* A whole map of wanderers. Returns its path. */
const char *crowd_write_map(const struct crowd *crowd);

koma_world *open_world(const char *path, koma_map **map);

/* Seconds of CPU for Chipmunk2D to run the crowd, set-up apart: the best of that many runs with the
 * faster of its indexes. */
double crowd_chipmunk_seconds(const struct crowd *crowd, int32_t ticks, int32_t runs);

#endif
