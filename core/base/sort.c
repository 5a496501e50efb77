#include "core/base/sort.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPARE_BYTES = 1024 /* that are kept on the stack, for short lists */
};

struct sorter {
    size_t size; /* of an item */
    compare_function *compare;
    char *spare; /* room for half of the items */
};

static void swap(char *a, char *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const char byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
}

static void insertion_sort(const struct sorter *sorter, char *items, size_t count)
{
    const size_t size = sorter->size;
    for (char *next = items + size; next < items + count * size; next += size)
        for (char *at = next; at > items && sorter->compare(at - size, at) > 0; at -= size)
            swap(at - size, at, size);
}

static void merge_sort(const struct sorter *sorter, char *items, size_t count)
{
    if (count < 2)
        return;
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
    max_align_t on_stack[SPARE_BYTES / sizeof(max_align_t)];
    const size_t spare_bytes = count / 2 * size;
    void *on_heap = spare_bytes > sizeof on_stack ? malloc(spare_bytes) : NULL;
    const struct sorter sorter = {size, compare,
                                  spare_bytes > sizeof on_stack ? on_heap : (void *)on_stack};
    if (sorter.spare)
        merge_sort(&sorter, items, count);
    else
        insertion_sort(&sorter, items, count);
    free(on_heap);
}
