/* What an edit has shifted: the lines of each scene, and the unnamed actors that stand on them. */
#ifndef KOMA_SAVE_SCENE_SHIFTS_H
#define KOMA_SAVE_SCENE_SHIFTS_H

#include "core/base/words.h"
#include "core/save/alignment.h"
#include "core/save/placement_index.h"

struct scene_shifts {
    const koma_map *before, *after;
    struct grid_alignment *alignments; /* by the scene's index in `before` */
    bool any;                          /* without it, the rest is not made */

    struct placement_index old_places, new_places;
    uint32_t *successors; /* by old id: the new one, or NONE */
    uint32_t *twins;      /* by new id */
    bool *succeeds;       /* by new id */
};

/* What an actor with no name is known by, besides its scene and kind. */
struct placed_as {
    koma_vec at;
    uint32_t twin;
};

/* False when memory runs out. Free it either way. */
bool scene_shifts_init(struct scene_shifts *shifts, const koma_map *before, const koma_map *after);
void scene_shifts_free(struct scene_shifts *shifts);

/* Changes `*place` to that in the new map. False if the actor is gone and the place is another's.
 * `scene` is one of `before` whose alignment moves. */
bool scene_shifts_follow(const struct scene_shifts *shifts, uint32_t scene, struct word kind,
                         struct placed_as *place);

#endif
