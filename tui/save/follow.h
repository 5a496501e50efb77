/* Whose view to show, in a game of several players. */
#ifndef KOMA_SAVE_FOLLOW_H
#define KOMA_SAVE_FOLLOW_H

#include "core/koma.h"

/* Selects the next seat that is taken after `seat`, or with a `direction` of -1 before it, going
 * round; with none, `seat` itself. Returns the one that it selected. */
uint32_t follow_next(koma_world *world, uint32_t seat, int32_t direction);

/* The same, but `seat` itself comes first. */
uint32_t follow_seat(koma_world *world, uint32_t seat);

/* False, with the reason, if the map has no such seat. */
bool follow_check(const koma_map *map, uint32_t seat, koma_error *error);

#endif
