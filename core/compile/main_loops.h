/* A *main loop* is an outermost `while` that may block. After a restart alone, a player's `on
 * start` or `on join` goes back to one: see core/script/restart_loop.h. */
#ifndef KOMA_COMPILE_MAIN_LOOPS_H
#define KOMA_COMPILE_MAIN_LOOPS_H

#include "core/map/program.h"

/* Fills in each statement's `is_main_loop` and `is_past_set_up`, if the map has several seats.
 * False when memory runs out. */
bool main_loops_find(const koma_map *map);

#endif
