/*
 * Plays a map at random, in search of a fault.
 *
 * Random play from the start seldom gets a key and then finds the door. So the fuzzer counts its
 * visits to each situation, which is a place together with the rough values of the variables. It
 * keeps a foothold wherever it meets a new one, and most runs go on from a foothold seldom visited.
 */
#ifndef KOMA_EXPLORE_FUZZER_H
#define KOMA_EXPLORE_FUZZER_H

#include "core/explore/trial.h"

struct foothold {
    struct tape tape; /* how it was reached */
    koma_snapshot *snapshot;
    uint32_t situation;
};

struct fuzzer {
    const koma_map *map;
    uint32_t random;
    struct tape tape; /* of the last run; after a fault, one that ends in it */
    struct trial trial;
    struct fault fault;
    ARRAY(uint16_t) visits; /* by situation */
    ARRAY(struct foothold) footholds;

    /* What the runs so far have done. */
    uint64_t ticks;
    ARRAY(bool) scenes_seen;
    bool finished_the_game;
};

/* Runs begin at the `start` of `origin`, which may be NULL and is borrowed. The fuzzer must be
 * freed even after a failure. */
bool fuzzer_init(struct fuzzer *fuzzer, const koma_map *map, const struct replay *origin,
                 uint64_t seed, koma_error *error);
void fuzzer_free(struct fuzzer *fuzzer);

/* Plays one run of up to `ticks`. False if it found a fault; running out of memory is one. */
bool fuzzer_run(struct fuzzer *fuzzer, uint32_t ticks);

/* Makes `tape` as simple as it can, and keeps `fault` true of it. */
void fuzzer_shrink(struct fuzzer *fuzzer);

#endif
