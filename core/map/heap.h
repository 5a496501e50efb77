/*
 * Where texts, lists and points live. A heap is two flat arrays, so a snapshot is a copy.
 *
 * A value names its heap and an object in it. Objects keep their index for life, while their items
 * move, so a pointer to items lasts only until the heap next grows. Indices depend on when garbage
 * was last collected, and so must never show: whatever writes values out numbers them by a tour.
 */
#ifndef KOMA_MAP_HEAP_H
#define KOMA_MAP_HEAP_H

#include "core/map/value.h"

enum heap_id {
    HEAP_WORLD,
    HEAP_SCRATCH, /* of an expression that only reads the world */
    HEAP_MAP,     /* constants, which never change */
    HEAP_OUTSIDE, /* those of an expression from outside the map, such as a replay's */
};

enum {
    HEAP_COUNT = HEAP_OUTSIDE + 1,
    OBJECT_SIZE = 2, /* what an object adds to a heap's size, besides one for each item */
};

struct object {
    uint32_t first, count, capacity; /* of its items */
    uint32_t digest;                 /* of a text, once it has been asked for; else 0 */
    uint32_t number;                 /* during a tour that has met it, from 1; else 0 */
    uint32_t next;                   /* the index plus one of the next to tour, or the next free */
};

/* Zeroed, it is an empty heap of a world. */
struct heap {
    enum heap_id id;
    ARRAY(struct object) objects;
    value_array items;
    uint32_t free;     /* the index plus one of an object that is not in use, or 0 */
    uint32_t size;     /* of what lived after the last collection, and all that was made since */
    uint32_t due_size; /* past which it is time for another */
};

/* Those that a value may name. The ones that it cannot may be NULL. */
struct heaps {
    const struct heap *of[HEAP_COUNT];
};

struct items {
    struct value *at;
    uint32_t count;
};

static inline struct value object_value(enum value_type type, enum heap_id heap, uint32_t index)
{
    return value_make(type, (uint64_t)heap << 32 | index);
}

static inline enum heap_id value_heap(struct value object)
{
    return (enum heap_id)value_part(object, 32, 2);
}

/* A text that was made as the name of a kind or a tag. It is like any other, except that a `for`
 * goes through those actors, and not through its letters. */
#define GROUP_NAME_BIT (UINT64_C(1) << 34)

static inline struct value as_group_name(struct value text)
{
    return (struct value){text.bits | GROUP_NAME_BIT};
}

static inline bool value_is_group_name(struct value value)
{
    return value_type(value) == VALUE_TEXT && (value.bits & GROUP_NAME_BIT);
}

static inline struct object *heap_object(const struct heap *heap, struct value object)
{
    return &heap->objects.at[(uint32_t)object.bits];
}

static inline struct items heap_items(const struct heap *heap, struct value object)
{
    const struct object *found = heap_object(heap, object);
    return (struct items){heap->items.at + found->first, found->count};
}

/* Of an object. A symbol is its own one item. */
static inline struct items value_items(const struct heaps *heaps, struct value *value)
{
    return value_type(*value) == VALUE_SYMBOL ? (struct items){value, 1}
                                              : heap_items(heaps->of[value_heap(*value)], *value);
}

/* ---- Making. Each is false when memory runs out. ---- */

/* The caller fills in its items. */
bool heap_add(struct heap *heap, enum value_type type, uint32_t count, struct value *added);

/* Makes room for one more item in a list of this heap, at `index`. */
bool heap_open(struct heap *heap, struct value list, uint32_t index);

/* A place at a tile's centre needs no object. */
bool heap_add_place(struct heap *heap, uint32_t scene, koma_vec at, struct value *place);

enum copy_status {
    COPY_DONE,
    COPY_NO_MEMORY,
    COPY_TOO_LARGE,
    COPY_TOO_DEEP,
};

/* If `*value` is a list, replaces it with a copy in `heap`, and likewise the lists within it. */
enum copy_status heap_copy(struct heap *heap, const struct heaps *heaps, struct value *value);

/* Makes values of `from` into values of `to`, which has the same id, by copying all that they lead
 * to. Lists that were shared among them still are. False when memory runs out. */
bool heap_transfer(struct heap *to, const struct heap *from, struct items values);

void heap_free(struct heap *heap);

/* ---- Touring ---- */

/* Meets each object that some values lead to once, in an order that depends only on the values.
 * Start with all but `heap` zeroed. It marks the objects, so a heap has one tour at a time. */
struct tour {
    const struct heap *heap;
    uint32_t count;
    uint32_t first, last, taken; /* each an object's index plus one */
};

/* Notes an object of the tour's heap, unless it has been met. Gives its number. */
uint32_t tour_meet(struct tour *tour, struct value object);

/* Takes the items of the next object that has been met. False when none is left. */
bool tour_next(struct tour *tour, struct items *items);
void tour_end(const struct tour *tour);

static inline bool heap_is_due(const struct heap *heap)
{
    return heap->size > heap->due_size;
}

/* Frees the objects that `roots` do not lead to. `spare` is scratch space. */
bool heap_collect(struct heap *heap, const struct items *roots, uint32_t root_count,
                  value_array *spare);

enum {
    VALUE_WORDS_MAX = 4
};

/* What a value adds to a hash: see docs/hash.md. Gives how many words. A list is only met, and
 * its items are for the caller to take from the tour. */
uint32_t value_words(const struct heaps *heaps, struct tour *tour, struct value value,
                     uint32_t words[VALUE_WORDS_MAX]);

/* A hash of its characters. Ask once before sharing the heap between threads. */
uint32_t text_digest(const struct heap *heap, struct value text);

#endif
