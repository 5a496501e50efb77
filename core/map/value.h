/*
 * A script's value, in 64 bits: its type in the top four, and the rest by type. Zeroed, it is the
 * whole number 0. What does not fit, such as a text or a list, is an object in a heap (heap.h).
 */
#ifndef KOMA_MAP_VALUE_H
#define KOMA_MAP_VALUE_H

#include "core/base/array.h"
#include "core/base/decimal.h"

/* The hash uses these numbers. */
enum value_type {
    VALUE_WHOLE,
    VALUE_FRACTION, /* a decimal, even if it happens to be whole */
    VALUE_SYMBOL,   /* one character, which is a number beside numbers and text beside text */
    VALUE_TEXT,     /* an object whose items are symbols */
    VALUE_LIST,
    VALUE_NONE, /* no actor */
    VALUE_ACTOR,
    VALUE_TOUCHED, /* a tile as `self` or `other`, with the symbol that it had then */
    VALUE_TILE,    /* a place at a tile's centre */
    VALUE_POINT,   /* any other place: an object whose items are its scene, x and y */

    /* No script can keep these. */
    VALUE_ABSENT, /* an operand that was left out */
    VALUE_INDEX,  /* a name that the compiler has looked up */
    VALUE_WHO,    /* the same, where it picks actors */
};

typedef uint16_t type_set;

#define ONLY(type) (1 << (type))

enum {
    ANY_WHOLE = ONLY(VALUE_WHOLE) | ONLY(VALUE_SYMBOL),
    ANY_NUMBER = ANY_WHOLE | ONLY(VALUE_FRACTION),
    ANY_TEXT = ONLY(VALUE_TEXT) | ONLY(VALUE_SYMBOL),
    ANY_LIST = ONLY(VALUE_LIST),
    ANY_SEQUENCE = ANY_TEXT | ANY_LIST,
    ANY_ACTOR = ONLY(VALUE_NONE) | ONLY(VALUE_ACTOR) | ONLY(VALUE_TOUCHED),
    ANY_PLACE = ANY_ACTOR | ONLY(VALUE_TILE) | ONLY(VALUE_POINT),
    ANY_VALUE = ANY_NUMBER | ANY_SEQUENCE | ANY_PLACE,
    ANY_OBJECT = ONLY(VALUE_TEXT) | ONLY(VALUE_LIST) | ONLY(VALUE_POINT),

    /* Of a kind, a sprite or a model; and of what picks actors. */
    ANY_NAME = ANY_TEXT | ONLY(VALUE_INDEX),
    ANY_WHO = ANY_TEXT | ONLY(VALUE_NONE) | ONLY(VALUE_ACTOR) | ONLY(VALUE_WHO),
};

struct value {
    uint64_t bits;
};

typedef ARRAY(struct value) value_array;

enum {
    VALUE_TYPE_SHIFT = 60
};

static inline struct value value_make(enum value_type type, uint64_t payload)
{
    return (struct value){(uint64_t)type << VALUE_TYPE_SHIFT | payload};
}

static inline enum value_type value_type(struct value value)
{
    return (enum value_type)(value.bits >> VALUE_TYPE_SHIFT);
}

static inline bool value_is(struct value value, type_set types)
{
    return types >> value_type(value) & 1;
}

/* `width` bits of its payload, from bit `shift` up. */
static inline uint32_t value_part(struct value value, uint32_t shift, uint32_t width)
{
    return (uint32_t)(value.bits >> shift & ((UINT64_C(1) << width) - 1));
}

/* ---- Numbers ---- */

static inline struct value whole_value(int32_t whole)
{
    return (struct value){(uint32_t)whole};
}

static inline struct value symbol_value(int32_t code)
{
    return value_make(VALUE_SYMBOL, (uint32_t)code);
}

static inline struct value fraction_value(int64_t decimal)
{
    const uint64_t biased = (uint64_t)(decimal - DECIMAL_MIN);
    const bool fits = __builtin_expect(biased <= DECIMAL_MAX - DECIMAL_MIN, 1);
    return value_make(VALUE_FRACTION,
                      fits ? biased : (uint64_t)(decimal_saturate(decimal) - DECIMAL_MIN));
}

/* Of a whole number, a symbol or an index. */
static inline int32_t value_int32(struct value value)
{
    return (int32_t)(uint32_t)value.bits;
}

/* Of any number. */
static inline int64_t value_decimal(struct value number)
{
    if (value_type(number) != VALUE_FRACTION)
        return (int64_t)value_int32(number) * KOMA_UNIT;
    return (int64_t)(number.bits - value_make(VALUE_FRACTION, 0).bits) + DECIMAL_MIN;
}

/* Of any number, toward zero. */
static inline int32_t value_truncated(struct value number)
{
    return value_type(number) == VALUE_FRACTION ? decimal_whole(value_decimal(number))
                                                : value_int32(number);
}

/* ---- Actors, and tiles as places ---- */

enum {
    VALUE_ID_BITS = 18,
    VALUE_TRAITS_BITS = 19,
    /* Only so many are kept. One id takes days of spawning in every tick to use them up. */
    VALUE_GENERATION_BITS = 23,
};

/* It keeps the actor's traits, so that `is` still knows one that has been removed. */
static inline struct value actor_value(uint32_t id, uint32_t generation, uint32_t traits)
{
    const uint64_t kept = generation & ((1U << VALUE_GENERATION_BITS) - 1);
    return value_make(VALUE_ACTOR,
                      (kept << VALUE_TRAITS_BITS | traits) << VALUE_ID_BITS | (uint64_t)id);
}

static inline uint32_t value_id(struct value actor)
{
    return value_part(actor, 0, VALUE_ID_BITS);
}

static inline uint32_t value_traits(struct value actor)
{
    return value_part(actor, VALUE_ID_BITS, VALUE_TRAITS_BITS);
}

static inline uint32_t value_generation(struct value actor)
{
    return value_part(actor, VALUE_ID_BITS + VALUE_TRAITS_BITS, VALUE_GENERATION_BITS);
}

enum {
    /* The scene of a pair such as (3, 1), which is a place in whichever scene is current. */
    PAIR_SCENE = UINT16_MAX
};

/* VALUE_TOUCHED with a symbol, and VALUE_TILE with 0. */
static inline struct value tile_value(uint32_t scene, koma_vec tile, uint8_t symbol)
{
    return value_make(symbol ? VALUE_TOUCHED : VALUE_TILE,
                      (uint64_t)symbol << 48 | (uint64_t)scene << 32 |
                          (uint32_t)(uint16_t)tile.y << 16 | (uint16_t)tile.x);
}

static inline koma_vec value_tile(struct value tile)
{
    return (koma_vec){(int16_t)value_part(tile, 0, 16), (int16_t)value_part(tile, 16, 16)};
}

static inline uint32_t value_tile_scene(struct value tile)
{
    return value_part(tile, 32, 16);
}

static inline uint8_t value_tile_symbol(struct value tile)
{
    return (uint8_t)value_part(tile, 48, 8);
}

#endif
