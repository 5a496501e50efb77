/* A set of 64-bit hashes, numbered in the order in which they were added. Zeroed, it is empty. */
#ifndef KOMA_SOLVE_KEY_SET_H
#define KOMA_SOLVE_KEY_SET_H

#include "core/base/table.h"

struct key_set {
    ARRAY(uint64_t) keys;
    struct table table;
};

/* Its number, or NONE. */
static inline uint32_t key_set_find(const struct key_set *set, uint64_t key)
{
    struct table_search search = table_search(&set->table, (uint32_t)key);
    for (const uint32_t *index; (index = table_next(&search));)
        if (set->keys.at[*index] == key)
            return *index;
    return NONE;
}

static inline bool key_set_has(const struct key_set *set, uint64_t key)
{
    return key_set_find(set, key) != NONE;
}

/* For a key that it lacks. False when memory runs out. */
static inline bool key_set_add(struct key_set *set, uint64_t key)
{
    return ARRAY_PUSH(&set->keys, key) &&
           table_add(&set->table, (uint32_t)key, set->keys.count - 1);
}

static inline size_t key_set_bytes(const struct key_set *set)
{
    return set->keys.capacity * sizeof(uint64_t) + set->table.capacity * sizeof(struct table_slot);
}

static inline void key_set_free(struct key_set *set)
{
    ARRAY_FREE(&set->keys);
    table_free(&set->table);
}

#endif
