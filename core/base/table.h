/* A hash table of indices. It keeps no keys: a search yields the items that were added with the
 * same hash, and the caller compares them. A zeroed table is empty. */
#ifndef KOMA_BASE_TABLE_H
#define KOMA_BASE_TABLE_H

#include "core/base/array.h"

struct table_slot {
    uint32_t hash, item;
};

struct table {
    struct table_slot *slots;
    uint32_t capacity, count;
};

struct table_search {
    const struct table *table;
    uint32_t hash, steps;
};

static inline struct table_search table_search(const struct table *table, uint32_t hash)
{
    return (struct table_search){table, hash, 0};
}

/* The next candidate, which the caller may replace, or NULL. */
uint32_t *table_next(struct table_search *search);

/* `item` is not NONE. False when memory runs out. */
bool table_add(struct table *table, uint32_t hash, uint32_t item);

/* For a table that is just a set of numbers, none of which is NONE. */
bool table_add_number(struct table *table, uint32_t number);
bool table_has_number(const struct table *table, uint32_t number);

/* Keeps its memory. */
void table_clear(struct table *table);
void table_free(struct table *table);

#endif
