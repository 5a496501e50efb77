/* A grid step cannot be steered, so the presses made during one are kept and obeyed in turn. */
#ifndef KOMA_MOVE_KEPT_PRESSES_H
#define KOMA_MOVE_KEPT_PRESSES_H

#include "core/state/player.h"

/* Adds this tick's presses: the directions, unless `actions_only`, and then `action`. */
void kept_presses_add(struct kept_presses *kept, const struct input *input, bool actions_only);

/* Where a player on a tile's centre is to step. The stick is idle while an action is next in turn,
 * and for one tick between two presses against the same obstacle. */
struct stick kept_presses_take_step(struct kept_presses *kept, const struct input *input);

/* For a player on a tile's centre: takes the next press if it is an action, and says whether it
 * was. */
bool kept_presses_take_action(struct kept_presses *kept);

/* All that rules before CHANGE_KEEP_PRESSES did: keeps one tap, and says where to step. */
struct stick kept_presses_one_tap(struct kept_presses *kept, const struct input *input,
                                  bool stepping);

#endif
