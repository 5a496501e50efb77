/*
 * Makes the places in a file of kept variables follow the edits of the map.
 *
 * Games of several versions of a map share that file. So if it holds places, its first line is
 * `map HASH`, which says whose grids they are on, and a copy of that version lies beside it.
 */
#ifndef KOMA_SAVE_KEPT_PLACES_H
#define KOMA_SAVE_KEPT_PLACES_H

#include "core/koma.h"
#include "tui/save/shared_file.h"

/* The variables' lines as the file was last seen, with their places as `map` has them. The caller
 * frees them. */
struct buffer kept_places_read(const struct shared_file *file, const koma_map *map);

/* Whether the file as last seen has the places of another version. */
bool kept_places_are_stale(const struct shared_file *file, const koma_map *map);

/* shared_file_replace, for lines whose places are those of `map`. */
int kept_places_replace(struct shared_file *file, const koma_map *map, const struct buffer *lines);

#endif
