#include "core/base/array.h"

#include <assert.h>
#include <string.h>

enum {
    LEAST_GROWTH = 8
};

void *array_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size)
{
    assert(wanted > *capacity && item_size > 0);
    /* An array's first room is just what was asked for, since most copies never grow. */
    uint64_t grown = *capacity ? (uint64_t)*capacity * 3 / 2 + LEAST_GROWTH : 0;
    if (grown < wanted)
        grown = wanted;
    if (grown >= NONE || grown > SIZE_MAX / item_size)
        return items;

    void *moved = realloc(items, (size_t)grown * item_size);
    if (!moved)
        return items;
    *capacity = (uint32_t)grown;
    return moved;
}

void array_shift(void *items, uint32_t count, uint32_t from, uint32_t to, size_t item_size)
{
    char *bytes = items;
    memmove(bytes + to * item_size, bytes + from * item_size, (count - from) * item_size);
}

void array_copy(void *to, const void *from, size_t size)
{
    /* An empty array's pointer may be null, which memcpy forbids. */
    if (size > 0)
        memcpy(to, from, size);
}
