/* Offers something that has happened to the handlers that may be waiting for it. */
#ifndef KOMA_SCRIPT_EVENT_H
#define KOMA_SCRIPT_EVENT_H

#include "core/script/thread.h"

struct event {
    uint32_t triggers; /* a set of `trigger_bit` */
    struct occasion occasion;

    /* Where `other` is a tile, the tags for which this is no event, and those for which it is only
     * a touch that lasts. */
    uint64_t tags_muted, tags_lasting;
};

/* Offers an event to the handlers of its `self`, or with nobody to the scene's. False if it
 * concerns none of them. */
bool event_announce(struct scripts *scripts, struct event event);

#endif
