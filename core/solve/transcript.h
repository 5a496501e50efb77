/* Writes an input log as a replay in steps. */
#ifndef KOMA_SOLVE_TRANSCRIPT_H
#define KOMA_SOLVE_TRANSCRIPT_H

#include "core/explore/input_log.h"

/* The replay ends by testing `goal`, unless that is NULL. With no `map_name` it is a recording,
 * which embeds the map. The caller frees it. NULL when memory runs out. */
char *transcript_write(const struct input_log *log, const koma_map *map, const char *map_name,
                       const char *goal);

#endif
