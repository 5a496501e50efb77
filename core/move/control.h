/* A player's controls: from its input to a command, a click's walk, or an action. */
#ifndef KOMA_MOVE_CONTROL_H
#define KOMA_MOVE_CONTROL_H

#include "core/move/command.h"
#include "core/move/reach.h"

/* Follows the pointer, and gives or cancels a click's walk order. Call it each tick, before
 * anything moves. */
void control_advance(struct physics *physics, struct player *player);

/* Call it once a tick. `stepping` says that a grid step is under way, and so cannot be steered. */
struct move_command control_command(const struct sim *sim, struct player *player, bool stepping);

/* Probes ahead of the player, if `action` was pressed and its turn has come. */
void control_act(struct physics *physics, struct player *player);

/* Where in the world the player's pointer is. */
koma_vec control_pointer(const struct player *player);

/* Whether the pointer's ripple at a place would overlap an actor. */
bool ripple_touches(const struct sim *sim, koma_vec at, uint32_t id);

#endif
