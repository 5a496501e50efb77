/* The status line. */
#ifndef KOMA_SCRIPT_STATUS_H
#define KOMA_SCRIPT_STATUS_H

#include "core/state/sim.h"

/* The current scene's status line, written to `storage`. Empty for none. */
struct letters status_letters(const struct sim *sim, struct letter storage[TEXT_MAX_LETTERS]);

#endif
