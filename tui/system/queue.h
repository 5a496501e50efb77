/* A buffer that is added to at its end, and used up from its start. */
#ifndef KOMA_SYSTEM_QUEUE_H
#define KOMA_SYSTEM_QUEUE_H

#include "core/base/buffer.h"

static inline void queue_drop(struct buffer *queue, uint32_t size)
{
    if (size > 0)
        array_shift(queue->bytes.at, queue->bytes.count, size, 0, 1);
    queue->bytes.count -= size;
}

#endif
