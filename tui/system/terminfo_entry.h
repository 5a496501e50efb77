/* Terminfo entries that are made in memory, and handed to ncurses in the variable TERMINFO. */
#ifndef KOMA_SYSTEM_TERMINFO_ENTRY_H
#define KOMA_SYSTEM_TERMINFO_ENTRY_H

#include "core/base/buffer.h"

/* With neither a string nor a number, it is absent. */
struct capability {
    const char *name;
    const char *string;
    int32_t number; /* 1 for a flag */
};

struct entry_def {
    const char *name;
    const struct capability *capabilities;
    size_t count;
    bool inherits; /* takes the other capabilities from the entry that ncurses has loaded */
};

/* Sets TERMINFO to the entry. Its colour numbers are direct, so ncurses keeps no table of them.
 * False when memory runs out. */
bool terminfo_entry_offer(const struct entry_def *def);

#endif
