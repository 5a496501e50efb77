/* Finds the first difference between two values, each in a world with a map of its own. */
#ifndef KOMA_REPLAY_COMPARE_VALUES_H
#define KOMA_REPLAY_COMPARE_VALUES_H

#include "core/base/buffer.h"
#include "core/state/sim.h"

struct value_pair {
    struct value was, now;
    uint32_t next; /* of two lists that are being compared, the index of the next items */
};

/* Start with all but the first three zeroed. It remembers what it has found alike, so that a list
 * that many values share is looked at once. */
struct value_comparison {
    const struct sim *before, *after;
    const uint32_t *actors; /* by placed id in `before`: that in `after`, or NONE */
    ARRAY(struct value_pair) path, seen;
    struct table by_objects; /* of `seen` */
    bool failed;             /* memory has run out */
};

bool values_agree(struct value_comparison *comparison, struct value was, struct value now);

/* After they did not: writes what follows the variable's name, as in "[2] was 1, and is now 2". */
void values_write_difference(const struct value_comparison *comparison, struct buffer *out);
void value_comparison_free(struct value_comparison *comparison);

#endif
