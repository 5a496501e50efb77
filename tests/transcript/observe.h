/* What transcripts note of maps and worlds. */
#ifndef KOMA_TESTS_OBSERVE_H
#define KOMA_TESTS_OBSERVE_H

#include "core/koma.h"

void note_error(const koma_error *error);

/* What the compiler has made of the lines from `first` to `last`, and the fingerprints by which
 * saved states know them. */
void note_program(const koma_map *map, uint32_t first, uint32_t last);

/* Runs a tick, and notes what scripts have logged, shown and cost. False if the world has stopped.
 */
bool note_step(koma_world *world);

/* The lines of `text` that `usual` lacks, and a digest of it all. */
void note_new_lines(const char *text, const char *usual);

/* The same for a world's saved state. */
void note_state(const koma_world *world, const char *usual);

/* The world that its own saved state gives, which must have the same facts and hash. */
koma_world *saved_and_loaded(const koma_world *world);

#endif
