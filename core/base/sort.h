/* Sorting that leaves equal items in their order. Where qsort puts them depends on the C library,
 * so a game that used it could play differently on another machine. */
#ifndef KOMA_BASE_SORT_H
#define KOMA_BASE_SORT_H

#include <stddef.h>

typedef int compare_function(const void *left, const void *right);

/* Takes what qsort does, but `items` may be NULL if there are none. It cannot fail: without memory
 * it is only slower. */
void sort_stably(void *items, size_t count, size_t size, compare_function *compare);

#endif
