/* Text that is worked out whenever it is shown, such as the status line. */
#ifndef KOMA_SCRIPT_STATUS_H
#define KOMA_SCRIPT_STATUS_H

#include "core/script/evaluator.h"

/* A text of the program, or none for NONE, written to `storage`. Reading cannot stop the world, so
 * if the evaluator fails or has failed, this gives its mistake instead. */
struct letters live_letters(struct evaluator *evaluator, uint32_t text,
                            struct letter storage[TEXT_MAX_LETTERS]);

/* The current scene's status line, likewise. */
struct letters status_letters(const struct sim *sim, struct letter storage[TEXT_MAX_LETTERS]);

#endif
