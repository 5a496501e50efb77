/* A speaker that the player acted on stands and faces the player while its window is open, and then
 * goes on as before. If several players talk to it, it faces the one whose page came last. */
#ifndef KOMA_STATE_ATTENTION_H
#define KOMA_STATE_ATTENTION_H

#include "core/state/sim.h"

/* The player has acted on an actor, whose handler is about to run. */
void attention_begin(struct sim *sim, uint32_t player, uint32_t id);

/* A page has come up: from the `on action` of `id`, or with NONE from any other handler. Narration
 * stops the actor, but does not turn it. */
void attention_note_page(struct sim *sim, uint32_t player, uint32_t id, bool narration);

/* Gives each speaker its own `dir` back until attention_update, for its script to work with. */
void attention_turn_back(struct sim *sim);

/* A script has turned an actor, or sent it on a walk. That wins over attending. */
void attention_note_turn(struct sim *sim, uint32_t id);
void attention_note_walk(struct sim *sim, uint32_t id);

/* Ends a tick's scripts: holds each speaker toward its player, or frees it if the window has shut.
 */
void attention_update(struct sim *sim);

/* Whether an actor must stand, whatever its model or its walk would do. */
static inline bool attention_holds(const struct sim *sim, uint32_t id)
{
    for (uint64_t left = sim->state.restartable.attending; left; left &= left - 1) {
        const struct attention *attention =
            &sim_player(sim, (uint32_t)__builtin_ctzll(left))->attention;
        if (attention->actor.id == id && !attention->walks && !attention->yields &&
            attention->actor.generation == sim_actor(sim, id)->generation)
            return true;
    }
    return false;
}

#endif
