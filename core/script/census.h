/* `count`: the actors that will be in the scene, and not hidden, when the tick ends. */
#ifndef KOMA_SCRIPT_CENSUS_H
#define KOMA_SCRIPT_CENSUS_H

#include "core/map/program.h"
#include "core/state/sim.h"

/* Starts zeroed, and is taken at the first count, so a loop of counts visits the actors once. */
struct census {
    bool taken;
    int32_t tags[TAGS_MAX];
    ARRAY(int32_t) kinds;
};

/* Makes the room that counting needs. False when memory runs out. */
bool census_reserve(struct census *census, const koma_map *map);

/* Gives 0 if `kinds` had no room and memory has run out. */
int32_t census_count(const struct sim *sim, struct census *census, struct who who);

/* Call with -1 before a script changes whether an actor counts, and with +1 after. */
void census_adjust(const struct sim *sim, struct census *census, uint32_t id, int32_t by);

void census_free(struct census *census);

#endif
