/*
 * Shrinking makes a failing log simpler, one edit at a time, and keeps each edit after which it
 * still fails. Simpler means fewer events; then fewer ticks; then earlier and
 * plainer events.
 */
#ifndef KOMA_EXPLORE_SHRINK_H
#define KOMA_EXPLORE_SHRINK_H

#include "core/explore/input_log.h"

/* Runs a log. Returns the tick at which it meets the fault being shrunk, or NONE. */
typedef uint32_t failure_test(void *context, const struct input_log *log);

struct shrinker {
    const koma_map *map;
    struct input_log *best; /* fails at its last tick */
    failure_test *fails_at;
    void *context;
    int64_t budget_ticks; /* shrinking stops when it has run this many */
    bool may_click;       /* besides holding directions, to get somewhere by a shortcut */
    struct input_log candidate;
};

/* Fill in all but `candidate`. True if `best` is now simpler. */
bool shrinker_run(struct shrinker *shrinker);

/* For the passes: makes `candidate` the best, if it still fails and is simpler. */
bool shrinker_offer(struct shrinker *shrinker);

#endif
