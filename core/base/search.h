/* Binary search that also says where a missing item belongs, which bsearch does not. */
#ifndef KOMA_BASE_SEARCH_H
#define KOMA_BASE_SEARCH_H

#include "core/base/array.h"

static inline uint32_t search_sorted(const void *items, uint32_t count, size_t item_size,
                                     const void *key,
                                     bool (*is_before)(const void *item, const void *key))
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = (uint32_t)(((uint64_t)low + high) / 2);
        if (is_before((const char *)items + middle * item_size, key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The index of a sorted array's first item that is not before `key`, or else its count. */
#define SEARCH_SORTED(array, key, is_before) \
    search_sorted((array)->at, (array)->count, sizeof *(array)->at, key, is_before)

#endif
