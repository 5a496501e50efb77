/*
 * A game's progress by name, which outlives an edit of its map or a change of the rules.
 *
 * A checkpoint is a list of facts, one to a line. It says only what differs from the map, so that
 * the map's later edits show through. The scene comes last, and completes it.
 *
 *     var keys 1
 *     tile yard 3,4 |.|
 *     actor yard coin@112,48 removed
 *     actor yard mara at=80,48 dir=180 hidden self.met=1
 *     spawn yard chest at=48,48
 *     player self.life=2
 *     scene vault at=48,80 dir=270
 */
#ifndef KOMA_REPLAY_CHECKPOINT_H
#define KOMA_REPLAY_CHECKPOINT_H

#include "core/base/buffer.h"
#include "core/replay/replay.h"

enum fact_kind {
    FACT_VAR,
    FACT_TILE,
    FACT_ACTOR,
    FACT_SPAWN,
    FACT_PLAYER,
    FACT_SCENE,
    FACT_KINDS,
};

extern const char *const FACT_NAMES[FACT_KINDS];

/* Appends a world's facts, with `prefix` before each. */
void checkpoint_write(const koma_world *world, const char *prefix, struct buffer *out);

/* Gives an empty replay a start that is a world's facts. False when memory runs out. */
bool checkpoint_as_start(const koma_world *world, struct replay *replay);

/* Makes a replay's `start` true of a new world. A fact that does not fit the map is an error. */
bool checkpoint_apply_start(koma_world *world, const struct replay *replay, koma_error *error);

/* Gives `to` a start that is the last checkpoint of `from`, less whatever no longer fits `map`.
 * Counts the facts that were dropped. False when memory runs out. */
bool checkpoint_carry_over(const struct replay *from, const koma_map *map, struct replay *to,
                           uint32_t *dropped);

#endif
