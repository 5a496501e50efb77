/* Keeps a named player's saved games within their room. */
#ifndef KOMA_SAVE_QUOTA_H
#define KOMA_SAVE_QUOTA_H

#include "tui/save/save_dir.h"

/*
 * Deletes games until `wanted_bytes` more fit the quota, and returns how many fit. First go those
 * that were never played, then the oldest, and last each map's newest. It spares any game that is
 * open, and any that was played after `pressed_ns`, which is when the game that wants the room last
 * had a press. With 0 for that, every played game is spared.
 *
 * `leaving` is a file that is about to go, or NULL.
 */
uint64_t quota_make_room(const struct save_dir *dir, uint64_t wanted_bytes, int64_t pressed_ns,
                         const char *leaving);

#endif
