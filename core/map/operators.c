#include "core/map/operators.h"

#include <stdio.h>
#include <string.h>

static bool both(type_set left, type_set right, type_set types)
{
    return (left & types) && (right & types);
}

static type_set if_so(bool condition, type_set types)
{
    return condition ? types : 0;
}

/* Text is joined to any value, and so is a character to all but a number. */
static bool spells(type_set text, type_set other)
{
    return (text & ONLY(VALUE_TEXT)) || ((text & ONLY(VALUE_SYMBOL)) && (other & ~ANY_NUMBER));
}

type_set binary_types(enum binary binary, type_set left, type_set right)
{
    const bool numbers = both(left, right, ANY_NUMBER);
    const bool texts = both(left, right, ANY_TEXT);
    const bool lists = both(left, right, ANY_LIST);
    const bool places = both(left, right, ANY_PLACE);
    if (binary == BINARY_EQUAL || binary == BINARY_UNEQUAL)
        return if_so(numbers || texts || lists || places || left == ONLY(VALUE_NONE) ||
                         right == ONLY(VALUE_NONE),
                     ONLY(VALUE_WHOLE));
    if (binary_compares(binary))
        return if_so(numbers || texts, ONLY(VALUE_WHOLE));

    const bool adds = binary == BINARY_ADD;
    return if_so(both(left, right, ANY_WHOLE), ONLY(VALUE_WHOLE)) |
           if_so(numbers && ((left | right) & ONLY(VALUE_FRACTION)), ONLY(VALUE_FRACTION)) |
           if_so(adds && (texts || spells(left, right) || spells(right, left)), ONLY(VALUE_TEXT)) |
           if_so(adds && lists, ANY_LIST) |
           if_so((adds || binary == BINARY_SUBTRACT) && places,
                 ONLY(VALUE_NONE) | ONLY(VALUE_TILE) | ONLY(VALUE_POINT));
}

type_set types_stored_in(type_set holds)
{
    if (holds == ONLY(VALUE_WHOLE) || holds == ONLY(VALUE_FRACTION))
        return ANY_NUMBER;
    return holds == ONLY(VALUE_TEXT) ? ANY_TEXT : holds;
}

/* ---- Messages ---- */

struct type_names {
    char text[sizeof "a number or text or a list or an actor or a place"];
};

static struct type_names names_of(type_set types)
{
    static const struct {
        type_set types;
        const char *name;
    } NAMES[] = {
        {ONLY(VALUE_WHOLE) | ONLY(VALUE_FRACTION), "a number"},
        {ONLY(VALUE_TEXT), "text"},
        {ANY_LIST, "a list"},
        {ONLY(VALUE_ACTOR), "an actor"},
        {ONLY(VALUE_TILE) | ONLY(VALUE_POINT), "a place"},
    };
    struct type_names names = {""};
    for (size_t i = 0, used = 0; i < LENGTH(NAMES); i++)
        if (types & NAMES[i].types)
            used += (size_t)snprintf(names.text + used, sizeof names.text - used, "%s%s",
                                     used ? " or " : "", NAMES[i].name);
    if (!*names.text && (types & ONLY(VALUE_SYMBOL)))
        return (struct type_names){"a character"};
    if (!*names.text && (types & ONLY(VALUE_TOUCHED)))
        return (struct type_names){"a tile"};
    return *names.text ? names : (struct type_names){"none"};
}

struct type_message wrong_type_message(struct word source, type_set found, type_set wanted)
{
    struct type_message message;
    const bool needs_field = (found & ONLY(VALUE_ACTOR)) && wanted == ANY_NUMBER;
    snprintf(message.text, sizeof message.text, "'%.*s' is %s, but %s is wanted here%s",
             WORD_ARGS(source), names_of(found).text, names_of(wanted).text,
             needs_field ? "; give it a field, as in player.x" : "");
    return message;
}

struct type_message wrong_operands_message(struct word source, enum binary binary, type_set left,
                                           type_set right)
{
    static const char *const VERBS[] = {"add", "subtract", "multiply", "divide", "divide"};
    struct type_message message;
    snprintf(message.text, sizeof message.text, "'%.*s' cannot %s %s and %s", WORD_ARGS(source),
             binary_compares(binary) ? "compare" : VERBS[binary], names_of(left).text,
             names_of(right).text);
    return message;
}

struct type_message wrong_index_message(struct word source, int32_t index, uint32_t count)
{
    struct type_message message;
    const int used = snprintf(message.text, sizeof message.text, "'%.*s' has the index %d, but ",
                              WORD_ARGS(source), index);
    char *rest = message.text + used;
    const size_t room = sizeof message.text - (size_t)used;
    if (index < 0)
        snprintf(rest, room, "items count from 0");
    else if (count == 0)
        snprintf(rest, room, "there are no items");
    else
        snprintf(rest, room, "the last is %u", count - 1);
    return message;
}
