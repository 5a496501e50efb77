#include "core/base/sort.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    FEW_ITEMS = 8
};

struct sorter {
    size_t size; /* of an item */
    compare_function *compare;
    char *spare; /* room for half of the items */
};

static void insertion_sort(const struct sorter *sorter, char *items, size_t count)
{
    const size_t size = sorter->size;
    for (char *next = items + size; next < items + count * size; next += size) {
        char *to = next;
        while (to > items && sorter->compare(to - size, next) > 0)
            to -= size;
        if (to == next)
            continue;
        char moved[SORT_ITEM_MAX_BYTES];
        memcpy(moved, next, size);
        memmove(to + size, to, (size_t)(next - to));
        memcpy(to, moved, size);
    }
}

static void merge_sort(const struct sorter *sorter, char *items, size_t count)
{
    if (count <= FEW_ITEMS) {
        insertion_sort(sorter, items, count);
        return;
    }
    const size_t size = sorter->size;
    const size_t half_bytes = count / 2 * size;
    char *right = items + half_bytes;
    merge_sort(sorter, items, count / 2);
    merge_sort(sorter, right, count - count / 2);

    const char *left = memcpy(sorter->spare, items, half_bytes);
    const char *left_end = left + half_bytes;
    const char *right_end = items + count * size;
    for (; left < left_end && right < right_end; items += size) {
        const bool takes_right = sorter->compare(left, right) > 0;
        memcpy(items, takes_right ? right : left, size);
        right += takes_right ? size : 0;
        left += takes_right ? 0 : size;
    }
    memcpy(items, left, (size_t)(left_end - left));
}

void sort_stably(void *items, size_t count, size_t size, compare_function *compare)
{
    assert(size <= SORT_ITEM_MAX_BYTES);
    if (count < 2)
        return;
    const struct sorter sorter = {size, compare,
                                  count > FEW_ITEMS ? malloc(count / 2 * size) : NULL};
    if (sorter.spare)
        merge_sort(&sorter, items, count);
    else
        insertion_sort(&sorter, items, count);
    free(sorter.spare);
}
