/* Gathers a tick's touches in any order, and turns them into the sorted list of contacts. */
#ifndef KOMA_COLLIDE_CONTACTS_H
#define KOMA_COLLIDE_CONTACTS_H

#include "core/collide/physics.h"

/* `normal` is a direction toward the actor `id`. */
void contacts_add(koma_world *world, uint32_t id, uint32_t other, koma_vec normal);
void contacts_add_piece(koma_world *world, uint32_t id, const struct piece *piece, koma_vec normal);

/* Compares the touches gathered with the contacts of the tick before, to give each its phase. */
void contacts_commit(koma_world *world);

/* Adds the touches gathered to the contacts, as if they had begun long ago. */
void contacts_assume(koma_world *world);

#endif
