/*
 * A world, with the recording of how it came to be as it is. Every game begins as a replay that is
 * run and recorded again: an empty one for a new game, and for an old one all that was played.
 */
#ifndef KOMA_SAVE_TAKE_H
#define KOMA_SAVE_TAKE_H

#include "core/replay/recorder.h"
#include "tui/save/game.h"

struct take {
    koma_world *world;
    struct recorder recorder;
};

/* Adds the `sets` and then the `scene` of `def` to a replay's start. */
bool take_plan_start(struct replay *replay, const struct game_def *def, koma_error *error);

/* When these are false there is nothing to free. */
bool take_new(struct take *take, const struct game_def *def, const koma_map *map,
              koma_error *error);

/* Goes on from a replay's end. Its hashes are checked if it is a recording of this map. */
bool take_replay(struct take *take, const struct replay *replay, const koma_map *map,
                 koma_error *error);

/* Starts at a replay's last checkpoint. Counts the facts that no longer fit the map. */
bool take_checkpoint(struct take *take, const struct replay *replay, const koma_map *map,
                     uint32_t *dropped, koma_error *error);

void take_input(struct take *take, koma_input input);
void take_free(struct take *take);

#endif
