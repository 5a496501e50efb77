/* Values as JSON, as the section on traces in docs/replays.md describes them. */
#ifndef KOMA_SCRIPT_VALUE_JSON_H
#define KOMA_SCRIPT_VALUE_JSON_H

#include "core/base/buffer.h"
#include "core/state/sim.h"

/* Each item and character takes one from `*room`. What then finds none is only counted. */
void value_json(struct buffer *out, const struct sim *sim, struct value value, uint32_t *room);

#endif
