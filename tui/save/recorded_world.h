/* The three ways for a game to begin. Each gives a recorder, which holds the world and the
 * recording of how it came to be as it is; or NULL on failure. */
#ifndef KOMA_SAVE_RECORDED_WORLD_H
#define KOMA_SAVE_RECORDED_WORLD_H

#include "core/koma_replay.h"
#include "tui/save/game.h"

/* With the seed, the `sets` and the `scene` of `def`. */
koma_recorder *recorded_world_new(const koma_map *map, const struct game_def *def,
                                  koma_error *error);

/* Goes on from a replay, as `def` says, with every button released. */
koma_recorder *recorded_world_from_replay(const koma_map *map, const koma_recorder_def *def,
                                          koma_error *error);

/* Starts at a replay's last checkpoint. Counts the facts that do not fit the map. */
koma_recorder *recorded_world_from_checkpoint(const koma_map *map, const koma_replay *replay,
                                              uint32_t *dropped, koma_error *error);

#endif
