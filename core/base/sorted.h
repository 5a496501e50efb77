/*
 * A list of items in the order of their keys, which are all different. A zeroed one is empty.
 *
 * A sorted array would move half of its items to make room for one. This keeps them in small pages,
 * so an item costs about the same to add or remove in any order, however many there are. It is two
 * flat arrays, so it can be copied as they are. Adding or removing an item may move the others.
 */
#ifndef KOMA_BASE_SORTED_H
#define KOMA_BASE_SORTED_H

#include "core/base/array.h"

/* What a list holds. Give the same to every call. */
struct sorted_type {
    size_t item_size;
    uint64_t (*key_of)(const void *item);
};

struct sorted_page {
    uint64_t least; /* its keys are from this up to the next page's; 0 in the first */
    uint32_t slot;  /* where it is in `bytes`, counted in pages */
    uint32_t count; /* at least 1 */
};

struct sorted {
    ARRAY(struct sorted_page) pages; /* in order */
    ARRAY(char) bytes;
    uint32_t count; /* of the items */
};

/* The item with that key, or NULL. */
void *sorted_find(const struct sorted *list, const struct sorted_type *type, uint64_t key);

/* Copies an item in, in place of any with its key. False when memory runs out. */
bool sorted_put(struct sorted *list, const struct sorted_type *type, const void *item);

/* False if there was none with that key. */
bool sorted_remove(struct sorted *list, const struct sorted_type *type, uint64_t key);

/* Removes those with keys from `first` up to, but not including, `end`. */
void sorted_remove_range(struct sorted *list, const struct sorted_type *type, uint64_t first,
                         uint64_t end);

/* False when memory runs out, which leaves `to` with the items that it had. */
bool sorted_copy(struct sorted *to, const struct sorted *from);
void sorted_free(struct sorted *list);

struct sorted_cursor {
    const struct sorted *list;
    size_t item_size;
    uint32_t page, index;
};

/* Starts at the first item whose key is `key` or more. */
struct sorted_cursor sorted_from(const struct sorted *list, const struct sorted_type *type,
                                 uint64_t key);

/* The next item, or NULL. */
void *sorted_next(struct sorted_cursor *cursor);

#endif
