/* What the operators take and give. The compiler and the machine both go by this, so a mistake
 * reads the same whether `koma check` finds it or a game runs into it. */
#ifndef KOMA_MAP_OPERATORS_H
#define KOMA_MAP_OPERATORS_H

#include <assert.h>

#include "core/base/words.h"
#include "core/map/value.h"

enum binary {
    BINARY_ADD,
    BINARY_SUBTRACT,
    BINARY_MULTIPLY,
    BINARY_DIVIDE,
    BINARY_REMAINDER,

    /* Each is beside its opposite. */
    BINARY_EQUAL,
    BINARY_UNEQUAL,
    BINARY_LESS,
    BINARY_AT_LEAST,
    BINARY_GREATER,
    BINARY_AT_MOST,
};

static inline bool binary_compares(enum binary binary)
{
    return binary >= BINARY_EQUAL;
}

static inline enum binary comparison_opposite(enum binary comparison)
{
    return (enum binary)(BINARY_EQUAL + ((comparison - BINARY_EQUAL) ^ 1));
}

static inline bool comparison_holds(enum binary comparison, int64_t left, int64_t right)
{
    if (comparison == BINARY_EQUAL || comparison == BINARY_UNEQUAL)
        return (left == right) == (comparison == BINARY_EQUAL);
    if (comparison == BINARY_LESS || comparison == BINARY_AT_LEAST)
        return (left < right) == (comparison == BINARY_LESS);
    return (left > right) == (comparison == BINARY_GREATER);
}

/* The types that an operator may give for operands of these; none if they cannot suit it. */
type_set binary_types(enum binary binary, type_set left, type_set right);

/* Arithmetic on any two numbers. It has a fraction if either has. */
ALWAYS_INLINE struct value numbers_combine(enum binary binary, struct value left,
                                           struct value right)
{
    assert(!binary_compares(binary));
    const bool fractional =
        value_type(left) == VALUE_FRACTION || value_type(right) == VALUE_FRACTION;
    const int64_t a = value_decimal(left);
    const int64_t b = value_decimal(right);
    int64_t result = 0;
    if (binary == BINARY_ADD)
        result = a + b;
    else if (binary == BINARY_SUBTRACT)
        result = a - b;
    else if (binary == BINARY_MULTIPLY)
        result = decimal_multiply(a, b);
    else if (binary == BINARY_DIVIDE)
        result = decimal_divide(a, b, fractional);
    else if (b != 0)
        result = a % b;
    return fractional ? fraction_value(result)
                      : whole_value(decimal_whole(decimal_saturate(result)));
}

/* The greater or the lesser of any two numbers. It has a fraction if either has. */
static inline struct value numbers_choose(struct value a, struct value b, bool greater)
{
    const struct value chosen = (value_decimal(b) > value_decimal(a)) == greater ? b : a;
    return value_type(a) == VALUE_FRACTION || value_type(b) == VALUE_FRACTION
               ? fraction_value(value_decimal(chosen))
               : whole_value(value_int32(chosen));
}

static inline struct value number_without_sign(struct value number)
{
    return value_type(number) == VALUE_FRACTION
               ? fraction_value(llabs(value_decimal(number)))
               : whole_value(clamp32(llabs(value_int32(number)), 0, INT32_MAX));
}

/* What can be stored in a variable that holds those types. */
type_set types_stored_in(type_set holds);

struct type_message {
    char text[400];
};

/* Such as "'name' is text, but a number is wanted here". */
struct type_message wrong_type_message(struct word source, type_set found, type_set wanted);

/* Such as "'bag + 1' cannot add a list and a number". */
struct type_message wrong_operands_message(struct word source, enum binary binary, type_set left,
                                           type_set right);

/* Such as "'bag[3]' has the index 3, but the last is 2". */
struct type_message wrong_index_message(struct word source, int32_t index, uint32_t count);

#endif
