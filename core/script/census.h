/* `count`: the actors that will be in the scene, and not hidden, when the tick ends. */
#ifndef KOMA_SCRIPT_CENSUS_H
#define KOMA_SCRIPT_CENSUS_H

#include "core/script/cache.h"
#include "core/script/program.h"

/* With a `census`, only a tick's first count visits the actors. With NULL, each does. */
int32_t census_count(const koma_world *world, struct census *census, struct who who);

/* Call with -1 before a script changes whether an actor counts, and with +1 after. */
void census_adjust(const koma_world *world, struct census *census, uint32_t id, int32_t by);

#endif
