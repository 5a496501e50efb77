/*
 * A map's variables, whatever they hold: fractions, text, lists, actors and places.
 *
 *     koma_value *bag = koma_value_get(world, KOMA_GLOBAL, "bag", &error);
 *     for (uint32_t i = 0; bag && i < bag->count; i++)
 *         if (bag->items[i].type == KOMA_VALUE_TEXT)
 *             puts(bag->items[i].text);
 *     koma_value_destroy(bag);
 *
 *     const koma_value name = {.type = KOMA_VALUE_TEXT, .text = "Pip"};
 *     koma_value_set(world, koma_world_player(world), "name", &name, &error);
 *
 * Values are copied each way, so one outlives its world, and changing it changes no world.
 * Each `error` may be NULL.
 */
#ifndef KOMA_VALUES_H
#define KOMA_VALUES_H

#include "koma.h"

KOMA_BEGIN_DECLARATIONS

typedef enum koma_value_type {
    KOMA_VALUE_NONE, /* also an actor that has been removed */
    KOMA_VALUE_WHOLE,
    KOMA_VALUE_FRACTION, /* even if it happens to be whole */
    KOMA_VALUE_TEXT,     /* also one character, which scripts call a symbol */
    KOMA_VALUE_LIST,
    KOMA_VALUE_ACTOR,
    KOMA_VALUE_PLACE,
} koma_value_type;

/* Only the members of its type count. */
typedef struct koma_value {
    koma_value_type type;
    uint32_t count; /* of a list's items */
    /* Two lists that have the same `items` are one list. So a list may hold itself. */
    const struct koma_value *items;
    int64_t number; /* a whole number as it is; a fraction in steps of 1/KOMA_UNIT */
    /* UTF-8 with no control characters. For a place it is the name of its scene, or is empty for a
     * pair such as (3, 1), which has none. */
    const char *text;
    koma_vec at;       /* of a place */
    koma_handle actor; /* a stale one is `none` */
} koma_value;

/* The `owner` of the global variables. That of an own variable is its actor. */
static const koma_handle KOMA_GLOBAL = {0, 0};

/* The name of a global variable, or with `own` of one that each actor has, counted from 0; NULL
 * past the last. */
const char *koma_map_variable(const koma_map *map, bool own, uint32_t index);

/* NULL for an unknown name or a stale handle, which are KOMA_BAD_ARGUMENT, or with no memory. */
koma_value *koma_value_get(const koma_world *world, koma_handle owner, const char *name,
                           koma_error *error);

/* As koma_world_evaluate, for an expression of any type. NULL if it has a mistake. */
koma_value *koma_value_evaluate(const koma_world *world, const char *expression, koma_error *error);

/* Frees one of those two's results, with its items and texts. Takes NULL too. */
void koma_value_destroy(koma_value *value);

/* Stores as `set` does: a whole variable drops a fraction, and a number stops at the end of its
 * range. A value that is malformed or that the variable cannot hold is KOMA_BAD_ARGUMENT, and a
 * text or a list that is too large is KOMA_OVER_LIMIT. A failure changes nothing, and does not stop
 * the world. */
koma_status koma_value_set(koma_world *world, koma_handle owner, const char *name,
                           const koma_value *value, koma_error *error);

KOMA_END_DECLARATIONS

#endif
