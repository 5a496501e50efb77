#include "core/base/table.h"

#include <string.h>

#include "core/base/random.h"

enum {
    FIRST_CAPACITY = 16
};

static struct table_slot *slot_at(const struct table *table, uint32_t position)
{
    return &table->slots[position & (table->capacity - 1)];
}

uint32_t *table_next(struct table_search *search)
{
    while (search->steps < search->table->capacity) {
        struct table_slot *slot = slot_at(search->table, search->hash + search->steps++);
        if (slot->item == NONE)
            break;
        if (slot->hash == search->hash)
            return &slot->item;
    }
    return NULL;
}

static void put(struct table *table, struct table_slot slot)
{
    uint32_t position = slot.hash;
    while (slot_at(table, position)->item != NONE)
        position++;
    *slot_at(table, position) = slot;
    table->count++;
}

static bool grow(struct table *table)
{
    struct table grown = {.capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY};
    grown.slots = grown.capacity ? calloc(grown.capacity, sizeof *grown.slots) : NULL;
    if (!grown.slots)
        return false;
    memset(grown.slots, 0xff, grown.capacity * sizeof *grown.slots);
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->slots[i].item != NONE)
            put(&grown, table->slots[i]);
    free(table->slots);
    *table = grown;
    return true;
}

bool table_add(struct table *table, uint32_t hash, uint32_t item)
{
    if (table->count >= table->capacity / 5 * 4 && !grow(table))
        return false;
    put(table, (struct table_slot){hash, item});
    return true;
}

bool table_add_number(struct table *table, uint32_t number)
{
    return table_add(table, random_stream(0, number), number);
}

bool table_has_number(const struct table *table, uint32_t number)
{
    struct table_search search = table_search(table, random_stream(0, number));
    for (const uint32_t *found; (found = table_next(&search));)
        if (*found == number)
            return true;
    return false;
}

void table_clear(struct table *table)
{
    if (table->count > 0)
        memset(table->slots, 0xff, table->capacity * sizeof *table->slots);
    table->count = 0;
}

void table_free(struct table *table)
{
    free(table->slots);
    *table = (struct table){0};
}
