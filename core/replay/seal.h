/*
 * A saved state within a recording has a seal: a hash of its own text, and of all above it in its
 * part that decides the world. So without running anything, a reader can tell that a state has been
 * edited, or that the map or the input has been since the state was written.
 *
 * A digest is that hash so far. Hashes, expectations, comments and layout are no part of it.
 */
#ifndef KOMA_REPLAY_SEAL_H
#define KOMA_REPLAY_SEAL_H

#include "core/replay/replay.h"

/* Adds lines to a digest, whatever their endings. */
uint64_t digest_lines(uint64_t digest, const char *text, size_t size);

/* The digest of a part with no events yet, which has that map and runs under those rules. */
uint64_t digest_header(const struct replay *origin, uint32_t rules, const char *map_text,
                       size_t map_size);

#endif
