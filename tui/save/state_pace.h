/*
 * When to write a game's state file again. After a crash, the ticks since the last one must be run
 * again, so what counts is how long they took. A heavy game is therefore saved often, and a light
 * one seldom.
 */
#ifndef KOMA_SAVE_STATE_PACE_H
#define KOMA_SAVE_STATE_PACE_H

#include "core/koma.h"

enum {
    PACE_WORK_MIN_NS = 10000000,
    PACE_WORK_MAX_NS = 60000000,
    PACE_WORK_PER_COST = 10, /* between those bounds, saving adds a tenth to the game's own work */
    PACE_HEAVY_TICK_NS = 100000,
    PACE_GAP_MIN_TICKS = KOMA_TICKS_PER_SECOND,
    PACE_IDLE_TICKS = 10 * 60 * KOMA_TICKS_PER_SECOND,
};

/* What has happened since the last state was written. */
struct state_pace {
    int64_t cost_ns; /* of writing it */
    int64_t work_ns; /* of the ticks */
    uint32_t ticks;
    bool had_press;
    bool changed_scene; /* which the title screen's list shows */
};

static inline bool state_pace_is_due(const struct state_pace *pace)
{
    if (pace->ticks < PACE_GAP_MIN_TICKS && pace->work_ns < PACE_WORK_MAX_NS)
        return false;
    const bool heavy = pace->work_ns >= (int64_t)pace->ticks * PACE_HEAVY_TICK_NS;
    if (!pace->had_press && !heavy && pace->ticks < PACE_IDLE_TICKS)
        return false;
    /* However slow saving is, it never takes most of the time. */
    const bool overdue = pace->work_ns >= PACE_WORK_MAX_NS && pace->work_ns >= 2 * pace->cost_ns;
    return pace->changed_scene || overdue ||
           (pace->work_ns >= PACE_WORK_MIN_NS &&
            pace->work_ns >= PACE_WORK_PER_COST * pace->cost_ns);
}

#endif
