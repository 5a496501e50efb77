/* A world as one line of JSON, for bots and for diffing runs. */
#ifndef KOMA_REPLAY_TRACE_H
#define KOMA_REPLAY_TRACE_H

#include "core/base/buffer.h"

/* Appends the line, with its newline. Changes nothing in the world but its message's text. */
void trace_write(koma_world *world, struct buffer *out);

#endif
