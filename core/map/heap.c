#include "core/map/heap.h"

#include <assert.h>

#include "core/map/tiles.h"

enum {
    /* Small, because every snapshot copies the garbage too. */
    GARBAGE_ALLOWANCE = 256,
    LIST_LEAST_CAPACITY = 4,
};

bool heap_add(struct heap *heap, enum value_type type, uint32_t count, struct value *added)
{
    /* One to spare, so that even no items have an address. */
    if (!ARRAY_RESERVE(&heap->items, (size_t)heap->items.count + count + 1) ||
        (!heap->free && !ARRAY_PUSH(&heap->objects, (struct object){0})))
        return false;
    *added = object_value(type, heap->id, (heap->free ? heap->free : heap->objects.count) - 1);
    struct object *object = heap_object(heap, *added);
    heap->free = object->next;
    *object = (struct object){.first = heap->items.count, .count = count, .capacity = count};
    heap->items.count += count;
    heap->size += OBJECT_SIZE + count;
    return true;
}

/* The last object grows where it is. Any other moves to the end, and leaves a gap. */
static bool grow(struct heap *heap, struct object *list)
{
    const uint32_t capacity = (uint32_t)max32(LIST_LEAST_CAPACITY, (int32_t)list->count * 2);
    const bool is_last = list->first + list->capacity == heap->items.count;
    const uint32_t first = is_last ? list->first : heap->items.count;
    if (!ARRAY_RESIZE(&heap->items, (size_t)first + capacity))
        return false;
    if (!is_last)
        array_copy(heap->items.at + first, heap->items.at + list->first,
                   list->count * sizeof(struct value));
    list->first = first;
    list->capacity = capacity;
    return true;
}

bool heap_open(struct heap *heap, struct value list, uint32_t index)
{
    struct object *object = heap_object(heap, list);
    assert(value_heap(list) == heap->id && index <= object->count);
    if (object->count == object->capacity && !grow(heap, object))
        return false;
    array_shift(heap->items.at + object->first, object->count++, index, index + 1,
                sizeof(struct value));
    heap->size++;
    return true;
}

bool heap_add_place(struct heap *heap, uint32_t scene, koma_vec at, struct value *place)
{
    if (is_tile_centre(at)) {
        *place = tile_value(scene, tile_of(at), 0);
        return true;
    }
    if (!heap_add(heap, VALUE_POINT, 3, place))
        return false;
    struct value *items = heap_items(heap, *place).at;
    items[0] = whole_value((int32_t)scene);
    items[1] = whole_value(at.x);
    items[2] = whole_value(at.y);
    return true;
}

static enum copy_status copy_list(struct heap *heap, const struct heaps *heaps, struct value *list,
                                  uint32_t depth)
{
    struct value original = *list;
    const uint32_t count = value_items(heaps, &original).count;
    if (depth == NESTING_MAX)
        return COPY_TOO_DEEP;
    /* Up to half of this may be garbage. */
    if (heap->size > 2 * HEAP_MAX_SIZE)
        return COPY_TOO_LARGE;
    if (!heap_add(heap, VALUE_LIST, count, list))
        return COPY_NO_MEMORY;
    array_copy(heap_items(heap, *list).at, value_items(heaps, &original).at,
               count * sizeof(struct value));
    for (uint32_t i = 0; i < count; i++) {
        struct value item = heap_items(heap, *list).at[i];
        if (value_type(item) != VALUE_LIST)
            continue;
        const enum copy_status status = copy_list(heap, heaps, &item, depth + 1);
        if (status != COPY_DONE)
            return status;
        heap_items(heap, *list).at[i] = item;
    }
    return COPY_DONE;
}

enum copy_status heap_copy(struct heap *heap, const struct heaps *heaps, struct value *value)
{
    const enum copy_status status =
        value_type(*value) == VALUE_LIST ? copy_list(heap, heaps, value, 0) : COPY_DONE;
    /* Half a copy would still lead to the original. */
    if (status != COPY_DONE)
        *value = whole_value(0);
    return status;
}

void heap_free(struct heap *heap)
{
    ARRAY_FREE(&heap->objects);
    ARRAY_FREE(&heap->items);
}

/* ---- Touring ---- */

uint32_t tour_meet(struct tour *tour, struct value object)
{
    assert(value_heap(object) == tour->heap->id);
    struct object *met = heap_object(tour->heap, object);
    if (met->number == 0) {
        met->number = ++tour->count;
        met->next = 0;
        *(tour->last ? &tour->heap->objects.at[tour->last - 1].next : &tour->first) =
            (uint32_t)object.bits + 1;
        tour->last = (uint32_t)object.bits + 1;
    }
    return met->number;
}

bool tour_next(struct tour *tour, struct items *items)
{
    if (tour->taken == tour->last)
        return false;
    tour->taken = tour->taken ? tour->heap->objects.at[tour->taken - 1].next : tour->first;
    *items = heap_items(tour->heap, (struct value){tour->taken - 1});
    return true;
}

void tour_end(const struct tour *tour)
{
    struct object *objects = tour->heap->objects.at;
    for (uint32_t link = tour->first; link; link = objects[link - 1].next)
        objects[link - 1].number = 0;
}

/* ---- Collecting garbage ---- */

/* Gives how many values it looked at. */
static size_t meet_all(struct tour *tour, struct items items)
{
    for (uint32_t i = 0; i < items.count; i++)
        if (value_is(items.at[i], ANY_OBJECT) && value_heap(items.at[i]) == tour->heap->id)
            tour_meet(tour, items.at[i]);
    return items.count;
}

static void renumber(const struct heap *from, const struct value *copies, struct items items)
{
    for (struct value *item = items.at; item < items.at + items.count; item++)
        if (value_is(*item, ANY_OBJECT) && value_heap(*item) == from->id)
            item->bits = (item->bits & ~(uint64_t)UINT32_MAX) |
                         (uint32_t)copies[heap_object(from, *item)->number - 1].bits;
}

bool heap_transfer(struct heap *to, const struct heap *from, struct items values)
{
    struct tour tour = {.heap = from};
    value_array copies = {0};
    bool copied = true;
    meet_all(&tour, values);
    for (struct items items; copied && tour_next(&tour, &items);) {
        struct value copy;
        meet_all(&tour, items);
        copied = heap_add(to, VALUE_LIST, items.count, &copy) && ARRAY_PUSH(&copies, copy);
        if (copied)
            array_copy(heap_items(to, copy).at, items.at, items.count * sizeof copy);
    }
    for (uint32_t i = 0; copied && i < copies.count; i++)
        renumber(from, copies.at, heap_items(to, copies.at[i]));
    if (copied && copies.count > 0)
        renumber(from, copies.at, values);
    tour_end(&tour);
    ARRAY_FREE(&copies);
    return copied;
}

/* Moves the items of the objects that a tour has met to `spare`, and frees the other objects. */
static void sweep(struct heap *heap, value_array *spare)
{
    while (heap->objects.count > 0 && heap->objects.at[heap->objects.count - 1].number == 0)
        heap->objects.count--;
    spare->count = heap->free = 0;
    for (uint32_t i = heap->objects.count; i-- > 0;) {
        struct object *object = &heap->objects.at[i];
        if (object->number == 0) {
            *object = (struct object){.next = heap->free};
            heap->free = i + 1;
            continue;
        }
        array_copy(spare->at + spare->count, heap->items.at + object->first,
                   object->count * sizeof(struct value));
        *object = (struct object){spare->count, object->count, object->count, object->digest, 0, 0};
        spare->count += object->count;
    }
}

bool heap_collect(struct heap *heap, const struct items *roots, uint32_t root_count,
                  value_array *spare)
{
    struct tour tour = {.heap = heap};
    size_t root_values = 0;
    size_t live_items = 0;
    for (uint32_t i = 0; i < root_count; i++)
        root_values += meet_all(&tour, roots[i]);
    for (struct items items; tour_next(&tour, &items);)
        live_items += meet_all(&tour, items);
    if (!ARRAY_RESERVE(spare, live_items + 1)) {
        tour_end(&tour);
        return false;
    }
    sweep(heap, spare);
    /* Were the two swapped, a world that goes back to a snapshot might find the smaller in use. */
    array_copy(heap->items.at, spare->at, spare->count * sizeof(struct value));
    heap->items.count = spare->count;

    /* What is made before the next collection pays for it. One is always due at the limit, so the
     * limit is passed at the same moment however much garbage there was. */
    heap->size = (uint32_t)live_items + tour.count * OBJECT_SIZE;
    const size_t cost = heap->size + root_values / 4 + heap->objects.count / 4;
    heap->due_size =
        (uint32_t)clamp32((int64_t)(heap->size + cost) + GARBAGE_ALLOWANCE, 0, HEAP_MAX_SIZE);
    return true;
}

/* ---- Hashing ---- */

/* FNV-1a over code points, so that it is the same on every machine. */
uint32_t text_digest(const struct heap *heap, struct value text)
{
    struct object *object = heap_object(heap, text);
    if (object->digest == 0) {
        const struct items symbols = heap_items(heap, text);
        uint32_t digest = 2166136261U;
        for (uint32_t i = 0; i < symbols.count; i++)
            digest = (digest ^ (uint32_t)symbols.at[i].bits) * 16777619U;
        object->digest = digest | 1;
    }
    return object->digest;
}

uint32_t value_words(const struct heaps *heaps, struct tour *tour, struct value value,
                     uint32_t words[VALUE_WORDS_MAX])
{
    uint32_t count = 0;
    words[count++] = value_type(value);
    switch (value_type(value)) {
    case VALUE_WHOLE:
    case VALUE_SYMBOL:
        words[count++] = (uint32_t)value.bits;
        break;
    case VALUE_FRACTION:
        words[count++] = (uint32_t)value_decimal(value);
        words[count++] = (uint32_t)((uint64_t)value_decimal(value) >> 32);
        break;
    case VALUE_TEXT:
        words[count++] = value_items(heaps, &value).count;
        words[count++] = text_digest(heaps->of[value_heap(value)], value);
        break;
    case VALUE_LIST:
        words[count++] = tour_meet(tour, value);
        break;
    case VALUE_ACTOR:
        words[count++] = value_id(value);
        words[count++] = value_generation(value);
        break;
    case VALUE_TOUCHED:
    case VALUE_TILE:
        words[count++] = value_tile_scene(value);
        words[count++] = (uint32_t)tile_centre(value_tile(value)).x;
        words[count++] = (uint32_t)tile_centre(value_tile(value)).y;
        break;
    case VALUE_POINT:
        for (uint32_t i = 0; i < 3; i++)
            words[count++] = (uint32_t)value_items(heaps, &value).at[i].bits;
        break;
    case VALUE_NONE:
    case VALUE_ABSENT:
    case VALUE_INDEX:
    case VALUE_WHO:
        break;
    }
    return count;
}
