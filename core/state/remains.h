/*
 * What is left of a removed actor: its last fields and its own variables, which scripts may still
 * use. A placed actor's stay where they were. A spawned one's are copied aside when its id is set
 * free, and are dropped as garbage once no value names it.
 */
#ifndef KOMA_STATE_REMAINS_H
#define KOMA_STATE_REMAINS_H

#include "core/state/sim.h"

/* Both are NULL for no actor. */
struct actor_view {
    const struct actor *actor;
    struct value *own_vars;
};

static inline struct actor_view actor_view_of(const struct sim *sim, uint32_t id)
{
    return (struct actor_view){sim_actor(sim, id), sim_own_vars(sim, id)};
}

/* Copies the actor `from` aside, as the remains of the spawned one that had the id `id`. */
void remains_add(struct sim *sim, uint32_t from, uint32_t id);

/* `value` is anything but an actor that still exists. A player leaves none. */
struct actor_view remains_find(const struct sim *sim, struct value value);

/* Finds the remains that the running handlers and some values lead to. It marks them and the heap's
 * lists, so a sim has one tour at a time. */
struct remains_tour {
    const struct sim *sim;
    struct tour lists;
    uint32_t unseen; /* the index plus one of the first whose variables are still to be met, or 0 */
    size_t looked_at;
};

struct remains_tour remains_tour_start(const struct sim *sim);
void remains_tour_meet(struct remains_tour *tour, struct items values);

/* Call once all the values have been met. The remains stay marked until remains_unmark. */
void remains_tour_finish(struct remains_tour *tour);
void remains_unmark(const struct sim *sim);

/* Lists the marked ones by id, which unlike their order in memory does not depend on the past. */
struct sorted_cursor remains_first(const struct sim *sim);
bool remains_next(const struct sim *sim, struct sorted_cursor *cursor, uint32_t *id,
                  struct actor_view *view);

static inline bool remains_are_due(const struct sim *sim)
{
    return sim->state.restartable.remains.actors.count > sim->state.restartable.remains.due_count;
}

/* Drops those that `roots` do not lead to. False when memory runs out. */
bool remains_collect(struct sim *sim, const struct items *roots, uint32_t root_count);

#endif
