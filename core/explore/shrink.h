/*
 * Shrinking makes a failing tape simpler, one edit at a time, and keeps each edit after which it
 * still fails. Simpler means fewer cues; then fewer ticks; then earlier cues.
 */
#ifndef KOMA_EXPLORE_SHRINK_H
#define KOMA_EXPLORE_SHRINK_H

#include "core/explore/tape.h"

/* Runs a tape. Returns the tick at which it meets the fault being shrunk, or NONE. */
typedef uint32_t tape_judge(void *context, const struct tape *tape);

struct shrinker {
    const koma_map *map;
    struct tape *best; /* fails at its last tick */
    tape_judge *judge;
    void *context;
    int64_t budget_ticks; /* shrinking stops when it has run this many */
    bool may_click;       /* besides holding directions, to get somewhere by a shortcut */
    struct tape candidate;
};

/* Fill in all but `candidate`. True if `best` is now simpler. */
bool shrinker_run(struct shrinker *shrinker);

/* For the passes: makes `candidate` the best, if it still fails and is simpler. */
bool shrinker_offer(struct shrinker *shrinker);

#endif
