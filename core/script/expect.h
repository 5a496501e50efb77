/* Expressions from outside the map, such as a replay's `expect` lines. */
#ifndef KOMA_SCRIPT_EXPECT_H
#define KOMA_SCRIPT_EXPECT_H

#include "core/script/condition.h"
#include "core/script/evaluator.h"

/* One that is compiled once, to be worked out in any world of its map, by one thread at a time. */
struct expression {
    struct program program;
    uint32_t node;
    struct word source;
    struct place place;
    struct evaluator evaluator;
};

/* Compiles the rest of `words`, whose text must outlast it. The names of `scene` come first. With
 * `explains`, it can give a reason. False when it has reported a mistake; free it either way. */
bool expression_compile(struct expression *expression, const koma_map *map, uint32_t scene,
                        struct words *words, bool explains);
void expression_free(struct expression *expression);

/* These change nothing in the world, and are false when they have reported a mistake, such as a bad
 * index. A text or a list lasts until the expression is next worked out, in its evaluator's heaps.
 */
bool expression_evaluate(struct expression *expression, const struct sim *sim,
                         struct report *report, struct value *value);
bool expression_test(struct expression *expression, const struct sim *sim, struct report *report,
                     bool *holds);

/* Why its last test was false. Ask before the world changes. */
struct reason expression_reason(const struct expression *expression);

/* ---- For an expression that is used once ---- */

/* Tests the condition that fills the rest of `words`, changing neither the world nor its map.
 * When false it has reported either a mistake, or KOMA_EXPECTATION_FAILED with the values it saw:
 * "expected player.x == 110, but player.x is 108". */
bool expect_holds(const struct sim *sim, struct words *words);

/* The same for any number. False only when it has reported a mistake. */
bool expect_evaluate(const struct sim *sim, struct words *words, int64_t *decimal);

#endif
