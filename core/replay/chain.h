/* Runs a whole replay: each of its parts in turn, on that part's map. */
#ifndef KOMA_REPLAY_CHAIN_H
#define KOMA_REPLAY_CHAIN_H

#include "core/replay/replay_api.h"
#include "core/replay/runner.h"

struct chain {
    /* The caller sets these, and zeroes the rest. */
    const koma_replay *replay;
    const koma_map *map; /* for the part that is the last at the start */
    bool skips_hashes;   /* on `map` */
    bool skips_all_hashes, skips_expectations;
    struct recorder *recorder; /* or NULL */
    bool trusts_states;        /* as koma_recorder_def has it */
    koma_coverage *coverage;   /* or NULL */

    uint32_t map_part;      /* the number of the part that runs on `map` */
    uint32_t index, number; /* of the part that is running */
    koma_map *own_map;      /* of that part, or NULL */
    struct runner run;      /* its `error` says why a call returned false */
};

/* Makes the world at the first tick of the part with that index. Free the chain either way. */
bool chain_start(struct chain *chain, uint32_t index);
void chain_free(struct chain *chain);

/* As the koma_runner functions of these names. One that has a recorder skips only within a part. */
bool chain_seek(struct chain *chain, uint32_t tick);
bool chain_skip(struct chain *chain, uint32_t tick);
bool chain_done(const struct chain *chain);
bool chain_restore(struct chain *chain, const koma_snapshot *snapshot);

#endif
