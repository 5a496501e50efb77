/* Growable arrays of any type. A zeroed array is empty, and capacity is kept until it is freed. */
#ifndef KOMA_BASE_ARRAY_H
#define KOMA_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define LENGTH(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

/* For a function whose arguments are constants that remove most of it. */
#define ALWAYS_INLINE __attribute__((always_inline)) static inline

/* An index that names nothing. */
#define NONE UINT32_MAX

/* A run of items in some array. */
struct span {
    uint32_t first, count;
};

static inline bool span_has(struct span span, uint32_t index)
{
    return index - span.first < span.count;
}

#define ARRAY(type)               \
    struct {                      \
        type *at;                 \
        uint32_t count, capacity; \
    }

/* These take a pointer to the array, and may evaluate their arguments more than once. Those that
 * allocate yield false when memory runs out, and leave the array as it was. */
#define ARRAY_RESERVE(array, wanted)                                                            \
    ((size_t)(wanted) <= (array)->capacity ||                                                   \
     ((array)->at = array_grow((array)->at, &(array)->capacity, (wanted), sizeof *(array)->at), \
      (size_t)(wanted) <= (array)->capacity))

/* New items are not initialised. */
#define ARRAY_RESIZE(array, wanted) \
    (ARRAY_RESERVE(array, wanted) && ((array)->count = (uint32_t)(wanted), true))

#define ARRAY_PUSH(array, ...)                           \
    (ARRAY_RESERVE(array, (size_t)(array)->count + 1) && \
     ((array)->at[(array)->count] = (__VA_ARGS__), (array)->count++, true))

/* Opens an uninitialised item at `index`. */
#define ARRAY_OPEN(array, index)                                                             \
    (ARRAY_RESERVE(array, (size_t)(array)->count + 1) &&                                     \
     (array_shift((array)->at, (array)->count++, (index), (index) + 1, sizeof *(array)->at), \
      true))

#define ARRAY_ERASE(array, index) \
    array_shift((array)->at, (array)->count--, (index) + 1, (index), sizeof *(array)->at)

/* Copies into an array that has the room. */
#define ARRAY_FILL(to, from)      \
    ((to)->count = (from)->count, \
     array_copy((to)->at, (from)->at, (from)->count * sizeof *(to)->at))

#define ARRAY_COPY(to, from) (ARRAY_RESERVE(to, (from)->count) && (ARRAY_FILL(to, from), true))

#define ARRAY_FREE(array) \
    (free((array)->at), (array)->at = NULL, (array)->count = (array)->capacity = 0)

void *array_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size);
void array_shift(void *items, uint32_t count, uint32_t from, uint32_t to, size_t item_size);
void array_copy(void *to, const void *from, size_t size);

#endif
