/* What a run found wrong, and the replay that shows it. */
#ifndef KOMA_EXPLORE_FAULT_H
#define KOMA_EXPLORE_FAULT_H

#include "core/base/buffer.h"
#include "core/explore/tape.h"

struct fault {
    koma_error error; /* its status is KOMA_OK while there is none */
    uint32_t tick;
    /* The format of a broken rule's message; NULL if the world stopped by itself. */
    const char *rule;
    /* A condition that is false of the faulty state; empty if no expression can see that. */
    char expectation[640];
};

static inline bool fault_found(const struct fault *fault)
{
    return fault->error.status != KOMA_OK;
}

/* Whether they are one fault, met in two runs. Shrinking must not trade one for another. */
static inline bool fault_matches(const struct fault *a, const struct fault *b)
{
    return a->error.status == b->error.status && a->rule == b->rule &&
           a->error.line == b->error.line;
}

/* Both append a replay of the tape that ends in the fault, and are false when memory runs out.
 * The first embeds the map and has hashes; the second is as short as can be, and names the map. */
bool fault_write_recording(const struct fault *fault, const struct tape *tape, const koma_map *map,
                           struct buffer *out);
bool fault_write_replay(const struct fault *fault, const struct tape *tape, const char *map_name,
                        struct buffer *out);

#endif
