/* Finds the lines of script that will run, but silently do nothing. */
#ifndef KOMA_COMPILE_WARNINGS_H
#define KOMA_COMPILE_WARNINGS_H

#include "core/map/program.h"

/* For a map with no mistake, once its types are known. */
void warnings_find(const koma_map *map, struct report *warnings);

#endif
