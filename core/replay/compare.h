/* Finds where two worlds differ, though their maps differ too. It compares what a trace shows,
 * matching scenes, actors and variables by name. */
#ifndef KOMA_REPLAY_COMPARE_H
#define KOMA_REPLAY_COMPARE_H

#include "core/base/buffer.h"
#include "core/world/world.h"

/* Each table takes an index in the first map to the index that has the same name in the second, or
 * to NONE. */
struct comparison {
    id_array actors, vars, own_vars;
    ARRAY(bool) matched; /* by placed id in the second map */
    struct buffer difference;
};

/* False when memory runs out. Free it either way. */
bool comparison_init(struct comparison *comparison, const koma_map *before, const koma_map *after);
void comparison_free(struct comparison *comparison);

/* When false, `difference` is terminated text such as "player.x was 108, and is now 106". */
bool comparison_agrees(struct comparison *comparison, koma_world *before, koma_world *after);

#endif
