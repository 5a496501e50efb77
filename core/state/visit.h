/*
 * Visits. During one, the scene that it came from stands still, with its walks and its threads, and
 * the player as it was there is set aside. A visit may lead to another.
 */
#ifndef KOMA_STATE_VISIT_H
#define KOMA_STATE_VISIT_H

#include "core/state/sim.h"

/* Whether a scene is the current one, or one that a visit will come back to. */
bool scene_is_under_way(const struct sim *sim, uint32_t scene);

/* Call just before the visited scene is entered. False when memory runs out. */
bool visit_set_aside(struct sim *sim);

/* Ends the innermost visit and its threads. Call once the contacts of the scene that it came from
 * are the current ones again. */
void visit_take_back(struct sim *sim);

/* The thread that has asked for a visit in this tick must ask again. */
void visit_put_off(struct sim *sim);

/* The bit of the player whose controls a thread has taken, or 0. */
static inline uint64_t thread_cutscene(const struct sim *sim, const struct thread *thread)
{
    const bool runs = thread->state != THREAD_ENDED && !thread->is_orphan &&
                      !thread->is_abandoned &&
                      thread->visits == sim->state.restartable.visits.count;
    return (uint64_t)(runs && sim->map->program->handlers.at[thread->handler].cutscene)
           << thread->player;
}

/* Works out `in_cutscene` anew. */
void threads_note_cutscene(struct sim *sim);

#endif
