/* The player's controls: from the input snapshot to a command, a click, or an action. */
#ifndef KOMA_MOVE_PILOT_H
#define KOMA_MOVE_PILOT_H

#include "core/move/command.h"
#include "core/world/world.h"

enum {
    PROBE_LENGTH = 32 * KOMA_UNIT
};

/* Follows the pointer, and sets or cancels a click's walk. Call each tick, before anything moves.
 */
void pilot_advance(koma_world *world);

/* Call once a tick. `stepping` says that a grid step is under way, and so cannot be steered. */
struct command pilot_command(koma_world *world, bool stepping);

/* Probes ahead of the player, if `action` was pressed. */
void pilot_act(koma_world *world);

/* Whether the pointer's ripple at a place would overlap an actor. */
bool ripple_touches(const koma_world *world, koma_vec at, uint32_t id);

/* How far from an actor the player can act on it. */
koma_fixed actor_reach(const koma_world *world, uint32_t id);

#endif
