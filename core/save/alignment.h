/*
 * Works out where a scene's columns and rows have gone in an edit, by comparing the two grids.
 * A *line* is a column or a row.
 */
#ifndef KOMA_SAVE_ALIGNMENT_H
#define KOMA_SAVE_ALIGNMENT_H

#include "core/map/map.h"

enum axis {
    AXIS_COLUMNS,
    AXIS_ROWS,
};

enum {
    AXIS_COUNT = AXIS_ROWS + 1
};

/* For each old line, how far it has moved. A deleted one goes where the next one does, but those
 * that were cut off the end move with the last that is left, and so stay outside the scene. */
typedef ARRAY(int32_t) shift_array;

struct grid_alignment {
    shift_array shifts[AXIS_COUNT];
};

/* One version of a scene. */
struct scene_version {
    const koma_map *map;
    const struct scene *scene;
};

/* Leaves `*alignment` zeroed if nothing has clearly moved. False when memory runs out. */
bool alignment_find(struct grid_alignment *alignment, struct scene_version before,
                    struct scene_version after);
void alignment_free(struct grid_alignment *alignment);

static inline bool alignment_moves(const struct grid_alignment *alignment)
{
    return alignment->shifts[AXIS_ROWS].count > 0;
}

/* These need an alignment that moves. What is outside the scene moves with the nearest tile. */
koma_vec alignment_shift(const struct grid_alignment *alignment, koma_vec tile);
koma_vec alignment_position(const struct grid_alignment *alignment, koma_vec at);
bool alignment_deletes(const struct grid_alignment *alignment, koma_vec tile);

/* Whether a symbol in the grid placed it, and not an `actor` line, which has traits of its own. */
static inline bool placement_is_drawn(const koma_map *map, const struct placement *placement)
{
    return placement->traits < map->kinds.count;
}

#endif
