/* What koma has learnt of a player's keyboard, kept in a small file beside their saved games.
 * Losing it is harmless, so no failure is reported. */
#ifndef KOMA_SAVE_HABITS_H
#define KOMA_SAVE_HABITS_H

#include "tui/save/shelf.h"

/* Zero means unknown. */
struct habits {
    uint16_t repeat_delay_ms;
    bool knows_sticky_keys;
};

/* `shelf` may be NULL, for a player who keeps nothing. */
struct habits habits_read(const struct shelf *shelf);
void habits_write(const struct shelf *shelf, struct habits habits);

#endif
