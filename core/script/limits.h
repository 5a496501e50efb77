/* The limits on scripts. docs/events.md lists them for authors. */
#ifndef KOMA_SCRIPT_LIMITS_H
#define KOMA_SCRIPT_LIMITS_H

enum {
    /* When the map loads. */
    NESTING_MAX = 64,
    LINE_MAX_NODES = 512,
    OWNER_MAX_HANDLERS = 256,
    SCENE_MAX_STATUSES = 256,
    MAP_MAX_STATEMENTS = 2000000,
    MAP_MAX_NODES = 4000000,
    MAP_MAX_MARKS = 16000000,

    /* While it runs. */
    CALL_DEPTH_MAX = 16,
    THREADS_MAX = 500000,
    THREAD_BUDGET_STATEMENTS = 100000,
    TICK_BUDGET_STATEMENTS = 4000000,
    TICK_BUDGET_NODES = 40000000,
    /* Each may move a whole sorted array, so it costs far more than other statements do. */
    TICK_BUDGET_TILE_CHANGES = 20000,
};

#endif
