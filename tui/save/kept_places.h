/*
 * Makes the places in a file of kept variables follow the edits of the map.
 *
 * Games of several versions of a map share that file, and a place that one version has may be
 * missing from another. So a line `map HASH` says whose grids the places after it are on, and a
 * copy of each such version lies beside the file.
 */
#ifndef KOMA_SAVE_KEPT_PLACES_H
#define KOMA_SAVE_KEPT_PLACES_H

#include "core/koma.h"
#include "tui/save/shared_file.h"

struct map_version {
    const koma_map *map;
    uint64_t hash; /* of its text */
};

struct map_version kept_places_version(const koma_map *map);

/* The variables' lines as the file was last seen, with their places as `own` has them. The caller
 * frees them. */
struct buffer kept_places_read(const struct shared_file *file, struct map_version own);

/* shared_file_replace, with `changes`, whose places are those of `own`. Other lines stay as they
 * are. */
int kept_places_change(struct shared_file *file, struct map_version own,
                       const struct buffer *changes);

/* Rewrites for `own` the lines that lose nothing by it, since one edit is easier to follow than
 * several together. Nothing is lost if that fails. It keeps the lock. */
void kept_places_renew(struct shared_file *file, struct map_version own);

#endif
