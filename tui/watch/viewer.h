/* A person watches a replay: keys and the mouse steer a timeline. */
#ifndef KOMA_WATCH_VIEWER_H
#define KOMA_WATCH_VIEWER_H

#include "tui/play/loop.h"
#include "tui/watch/highlights.h"
#include "tui/watch/timeline.h"

/* Zero means default. */
struct viewer_def {
    uint32_t start_tick;
    bool paused;
    const char *notice;    /* to show at first */
    uint32_t speed;        /* 1x */
    uint32_t idle_seconds; /* ends it after this long with no input */
    /* Makes it a game's fast replay: above 1x it shows only these, in fewer and plainer frames. */
    const struct highlights *highlights;
};

enum viewer_end {
    VIEWER_QUIT,
    VIEWER_TAKE_OVER, /* from the tick that the timeline is at */
    VIEWER_IDLE,
    VIEWER_NO_MEMORY,
};

enum viewer_end viewer_run(struct loop *loop, struct timeline *timeline,
                           const struct viewer_def *def);

#endif
