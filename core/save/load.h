/* Loading a whole state for a recording, which may belong to older rules. */
#ifndef KOMA_SAVE_LOAD_H
#define KOMA_SAVE_LOAD_H

#include "core/koma_save.h"

/* koma_world_load, under any known version of the rules. */
koma_world *world_load(const koma_map *map, const koma_load_def *def, uint32_t rules_version,
                       koma_load_report *report, koma_error *error);

#endif
