/* The functions of lists and texts. A text is a list of symbols that cannot be changed. */
#include "core/script/builtins.h"
#include "core/script/spelling.h"
#include "core/script/values.h"

static struct items items_of(const struct application *call, uint32_t operand)
{
    return machine_items(call->machine, &call->operands[operand]);
}

/* VALUE_LIST or VALUE_TEXT, like the first operand. */
static enum value_type kind_of(const struct application *call)
{
    return value_type(call->operands[0]) == VALUE_LIST ? VALUE_LIST : VALUE_TEXT;
}

struct value sequence_length(const struct application *call)
{
    return whole_value((int32_t)items_of(call, 0).count);
}

static bool starts_with(struct machine *machine, const struct value *items, struct items part)
{
    for (uint32_t i = 0; i < part.count; i++)
        if (!machine_charge(machine, 2) || !values_equal(machine, items[i], part.at[i]))
            return false;
    return true;
}

/* In a text it finds a run of characters, and in a list one item. */
struct value sequence_find(const struct application *call)
{
    const struct items items = items_of(call, 0);
    const bool is_run = kind_of(call) == VALUE_TEXT && value_is(call->operands[1], ANY_TEXT);
    const struct items part = is_run ? items_of(call, 1) : (struct items){&call->operands[1], 1};
    for (uint32_t i = 0; i + part.count <= items.count && !machine_failed(call->machine); i++)
        if (starts_with(call->machine, items.at + i, part))
            return whole_value((int32_t)i);
    return whole_value(-1);
}

/* What lies outside is left out. */
struct value sequence_slice(const struct application *call)
{
    const int32_t length = (int32_t)items_of(call, 0).count;
    const int64_t from = value_truncated(call->operands[1]);
    const int32_t first = clamp32(from, 0, length);
    const int32_t end = call->count > 2
                            ? clamp32(from + value_truncated(call->operands[2]), first, length)
                            : length;
    struct value slice = {0};
    if (machine_make(call->machine, kind_of(call), (uint32_t)(end - first), &slice))
        array_copy(machine_items(call->machine, &slice).at, items_of(call, 0).at + first,
                   (size_t)(end - first) * sizeof slice);
    return slice;
}

/* Lists within it are copied, so that the rows of a grid are not all one row. */
struct value sequence_repeat(const struct application *call)
{
    const uint32_t length = items_of(call, 0).count;
    const uint64_t count =
        (uint64_t)length * (uint32_t)max32(value_truncated(call->operands[1]), 0);
    struct value repeated = {0};
    if (!machine_make(call->machine, kind_of(call), count, &repeated))
        return repeated;
    struct value *items = machine_items(call->machine, &repeated).at;
    const struct value *round = items_of(call, 0).at;
    bool has_lists = false;
    for (uint32_t i = 0; i < count; i++) {
        items[i] = i < length ? round[i] : items[i - length];
        has_lists |= value_type(items[i]) == VALUE_LIST;
    }
    if (has_lists)
        machine_copy(call->machine, &repeated);
    return repeated;
}

struct value list_copy(const struct application *call)
{
    struct value copy = call->operands[0];
    machine_copy(call->machine, &copy);
    return copy;
}

/* The index that operand gives, or else `count` less one. False unless it is below `count`. */
static bool take_index(const struct application *call, uint32_t operand, uint32_t count,
                       uint32_t *index)
{
    struct machine *machine = call->machine;
    const struct word source = call->node->source;
    if (!machine_may_change_list(machine, call->operands[0]))
        return false;
    if (operand >= call->count) {
        *index = count - 1;
        return count > 0 || machine_fail(machine, KOMA_MALFORMED, "'%.*s' finds the list empty",
                                         WORD_ARGS(source));
    }
    const int32_t given = value_truncated(call->operands[operand]);
    *index = (uint32_t)given;
    return *index < count ? machine_charge(machine, (count - *index) / 8)
                          : machine_fail(machine, KOMA_MALFORMED, "%s",
                                         wrong_index_message(source, given, count).text);
}

/* Gives the list's new length. */
struct value list_push(const struct application *call)
{
    uint32_t index;
    if (take_index(call, 2, items_of(call, 0).count + 1, &index) &&
        machine_allocated(call->machine, heap_open(call->machine->heap, call->operands[0], index)))
        items_of(call, 0).at[index] = call->operands[1];
    return sequence_length(call);
}

struct value list_pop(const struct application *call)
{
    const struct items items = items_of(call, 0);
    uint32_t index;
    if (!take_index(call, 1, items.count, &index))
        return whole_value(0);
    const struct value item = items.at[index];
    array_shift(items.at, items.count, index + 1, index, sizeof item);
    heap_object(call->machine->heap, call->operands[0])->count--;
    return item;
}

struct value list_of(const struct application *call)
{
    struct value list = {0};
    if (machine_make(call->machine, VALUE_LIST, call->count, &list))
        array_copy(machine_items(call->machine, &list).at, call->operands,
                   call->count * sizeof list);
    return list;
}

struct value text_of(const struct application *call)
{
    struct value text = {0};
    machine_spell(call->machine, call->operands, call->count, &text);
    return text;
}
