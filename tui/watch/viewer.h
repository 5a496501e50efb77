/* A person watches a replay: keys and the mouse steer a timeline. */
#ifndef KOMA_WATCH_VIEWER_H
#define KOMA_WATCH_VIEWER_H

#include "tui/play/loop.h"
#include "tui/watch/timeline.h"

/* Zero means default. */
struct viewer_def {
    uint32_t start_tick;
    bool paused;
    const char *notice; /* to show at first */
};

enum viewer_end {
    VIEWER_QUIT,
    VIEWER_TAKE_OVER, /* from the tick that the timeline is at */
    VIEWER_NO_MEMORY,
};

enum viewer_end viewer_run(struct loop *loop, struct timeline *timeline,
                           const struct viewer_def *def);

#endif
