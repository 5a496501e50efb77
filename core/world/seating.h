/* Puts players into a game that is under way. seating.c also has koma.h's calls for that. */
#ifndef KOMA_WORLD_SEATING_H
#define KOMA_WORLD_SEATING_H

#include "core/world/world.h"

/* Those who have come since the restart point join again. Those who have gone since are back in the
 * game for one tick, and so quit again. */
void seats_after_restart(koma_world *world);

/* Lets in those who have waited for such a one to leave their seat. */
void seats_after_tick(koma_world *world);

/* Puts some players back at the scene's start, with their variables as they were on entry. */
void seats_restart_alone(koma_world *world, uint64_t players);

#endif
