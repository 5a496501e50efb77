/* koma replay --update: rewrites a replay that has run on `map`, and whose expectations hold. */
#ifndef KOMA_CLI_UPDATE_H
#define KOMA_CLI_UPDATE_H

#include "core/koma_replay.h"

/* Records it again, so that the file embeds the map and has new hashes. */
bool update_as_recording(const koma_replay *replay, const koma_map *map, koma_error *error);

/* For a replay that embeds no map: renews the hashes that it has, and leaves all other text alone.
 * With a `map_name`, as files_open_map takes it, the file comes to name that map. */
bool update_in_place(const koma_replay *replay, const koma_map *map, const char *map_name,
                     koma_error *error);

#endif
