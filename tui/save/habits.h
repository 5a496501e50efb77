/* What koma has learnt of a player and their keyboard, kept in a small file beside their saved
 * games. Losing it is harmless, so no failure is reported. */
#ifndef KOMA_SAVE_HABITS_H
#define KOMA_SAVE_HABITS_H

#include "tui/save/save_dir.h"

/* Zero means unknown. */
struct habits {
    uint16_t repeat_delay_ms;
    bool knows_sticky_keys;
    bool calm; /* they have turned flashes and shaking off */
};

/* `dir` may be NULL, for a player who keeps nothing. */
struct habits habits_read(const struct save_dir *dir);
void habits_write(const struct save_dir *dir, struct habits habits);

#endif
