/* What a run found wrong, and the verdict and the replay that show it. */
#ifndef KOMA_EXPLORE_FAULT_H
#define KOMA_EXPLORE_FAULT_H

#include "core/explore/input_log.h"
#include "core/koma_test.h"

struct fault {
    koma_error error; /* its status is KOMA_OK while there is none */
    koma_outcome outcome;
    uint32_t tick;
    /* The format of a broken rule's message; NULL if the world stopped by itself. */
    const char *rule;
    /* A condition that is false of the faulty state; empty if no expression can see that. */
    char expectation[640];
    uint32_t seat; /* of the `player` in that */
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

/* The text of a recording of `log`, which the caller frees; NULL when memory runs out. */
char *fault_recording(const struct fault *fault, const struct input_log *log, const koma_map *map);

/* Whether a map and a run's length will do for a test. If not, says why in `error`. */
bool verdict_admit(const koma_map *map, uint32_t ticks, koma_error *error);

/* Enters a fault and its recording in a verdict. `log` ends in the fault. With a `map_name`, it
 * adds the short replay too. */
void verdict_set_fault(koma_verdict *verdict, const struct fault *fault,
                       const struct input_log *log, const koma_map *map, const char *map_name);

/* Words the message from the rest, and returns whether the test passed. An error that no outcome
 * accounts for means that nothing was tested. */
bool verdict_finish(koma_verdict *verdict, uint64_t seed);

/* Adds to the end of the message. */
void verdict_add(koma_verdict *verdict, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
