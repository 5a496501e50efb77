/* What `count`, `actors` and `actor_at` see: the actors that will be in the scene, and not hidden,
 * when the tick ends. */
#ifndef KOMA_SCRIPT_CENSUS_H
#define KOMA_SCRIPT_CENSUS_H

#include "core/map/program.h"
#include "core/state/sim.h"

/* An actor's place in the chain of those whose tiles have one hash. */
struct tile_link {
    uint32_t chain, previous, next;
};

/* Starts zeroed. Each part is made when it is first needed in a tick, and is then kept up to date,
 * so a loop of queries visits the actors once. */
struct census {
    bool taken;
    int32_t tags[TAGS_MAX];
    ARRAY(int32_t) kinds;

    bool located;
    id_array chains;               /* the first actor of each; their number is a power of two */
    ARRAY(struct tile_link) links; /* by id */
};

static inline void census_forget(struct census *census)
{
    census->taken = census->located = false;
}

/* Whether an actor counts, and is that one or has that kind or tag. */
bool census_picks(const struct sim *sim, uint32_t id, struct who who);

struct tile_search {
    uint32_t found; /* or NONE */
    uint32_t looked_at;
    bool failed; /* memory has run out */
};

/* The lowest id of those whose centre is in a tile. `who` is NULL for any. */
struct tile_search census_search_tile(const struct sim *sim, struct census *census, koma_vec tile,
                                      const struct who *who);

/* Makes the room that counting needs. False when memory runs out. */
bool census_reserve(struct census *census, const koma_map *map);

/* Gives -1 if `kinds` had no room and memory has run out. */
int32_t census_count(const struct sim *sim, struct census *census, struct who who);

void census_change(const struct sim *sim, struct census *census, uint32_t id, int32_t by);

/* Call with -1 before a script moves an actor or changes whether it counts, and with +1 after. */
static inline void census_adjust(const struct sim *sim, struct census *census, uint32_t id,
                                 int32_t by)
{
    if (census->taken || census->located)
        census_change(sim, census, id, by);
}

void census_free(struct census *census);

#endif
