/*
 * Finds what a player who restarts alone must keep.
 *
 * The scene does not go back with such a player, so a key that it has picked up cannot be picked up
 * again. A *possession* is an own variable or a field that some handler raises while it changes the
 * shared world, or while it spends another possession. One whose rise leads to a `restart`, such as
 * a count of wounds, is never a possession, and nor is one that is declared with `reset`.
 */
#ifndef KOMA_COMPILE_POSSESSIONS_H
#define KOMA_COMPILE_POSSESSIONS_H

#include "core/map/program.h"

/* Fills in the program's `possessions`. False when memory runs out. */
bool possessions_find(const koma_map *map);

#endif
