/* A grid step cannot be steered, so the presses made during one are kept and obeyed in turn. */
#ifndef KOMA_MOVE_KEPT_PRESSES_H
#define KOMA_MOVE_KEPT_PRESSES_H

#include "core/state/player.h"

/* Adds this tick's presses: the directions, unless `actions_only`, and then `action`. */
void kept_presses_add(struct kept_presses *kept, const struct input *input, bool actions_only);

/* On a tile's centre: where to step. Nowhere, while it is an action's turn, or for a tick
 * between two presses against one thing. */
struct stick kept_presses_take_step(struct kept_presses *kept, const struct input *input);

/* On a tile's centre: whether it was an action's turn. */
bool kept_presses_take_action(struct kept_presses *kept);

/* All that rules before CHANGE_KEEP_PRESSES did: keeps one tap, and says where to step. */
struct stick kept_presses_one_tap(struct kept_presses *kept, const struct input *input,
                                  bool stepping);

#endif
