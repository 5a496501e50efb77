/* A binary heap of numbers, which gives the least first. */
#ifndef KOMA_BASE_HEAP_H
#define KOMA_BASE_HEAP_H

#include <assert.h>

#include "core/base/array.h"

typedef ARRAY(uint64_t) key_heap;

/* False when memory runs out. */
static inline bool heap_push(key_heap *heap, uint64_t key)
{
    if (!ARRAY_PUSH(heap, key))
        return false;
    uint64_t *keys = heap->at;
    uint32_t i = heap->count - 1;
    for (; i > 0 && keys[(i - 1) / 2] > key; i = (i - 1) / 2)
        keys[i] = keys[(i - 1) / 2];
    keys[i] = key;
    return true;
}

static inline uint64_t heap_pop(key_heap *heap)
{
    assert(heap->count > 0);
    uint64_t *keys = heap->at;
    const uint64_t least = keys[0];
    const uint32_t count = --heap->count;
    uint32_t i = 0;
    for (uint32_t child = 1; child < count; i = child, child = 2 * i + 1) {
        child += child + 1 < count && keys[child + 1] < keys[child];
        if (keys[child] >= keys[count])
            break;
        keys[i] = keys[child];
    }
    keys[i] = keys[count];
    return least;
}

#endif
